// Draws a frame's views into sheets several ways, to find the pixels that some objects have.
import { type Material, type Object3D, Vector2 } from 'three'
import type { Holder } from '../scene-values.ts'
import type { Views } from '../visibility.ts'
import { carry, isMark, type Place, type Replay, type Visitor } from './sheets.ts'

/** In device pixels from the canvas's bottom left. */
export interface Point {
  readonly x: number
  readonly y: number
}

export interface Trial {
  /** Whether to make a draw call of another object. Those calls are numbered from 0. By default, all are made. */
  readonly others?: (index: number, object: Object3D) => boolean
  /** Values that the objects' materials have for their draw calls. */
  readonly values?: (material: Material) => Holder
  /** The colour that the objects are drawn over. By default, the mark. */
  readonly backdrop?: number[]
  readonly skipsClears?: boolean
  /** Draws only this pixel. */
  readonly at?: Point
}

/** The pixels of the canvas or of a target, four bytes each. */
export interface Picture {
  readonly place: Place
  readonly bytes: Uint8Array
}

export interface Found {
  readonly count: number
  /** The middle one of them, which is seldom on an edge. */
  readonly sample: Point | null
}

export const sameColor = (a: Uint8Array, i: number, b: Uint8Array, k: number): boolean =>
  a[4 * i] === b[4 * k] && a[4 * i + 1] === b[4 * k + 1] && a[4 * i + 2] === b[4 * k + 2]

export class Trials {
  /** The object of each other draw call in the latest replay. */
  others: Object3D[] = []
  readonly #newReplay: () => Replay
  readonly #views: Views
  readonly #objects: ReadonlySet<Object3D>

  constructor(newReplay: () => Replay, views: Views, objects: ReadonlySet<Object3D>) {
    this.#newReplay = newReplay
    this.#views = views
    this.#objects = objects
  }

  /** The pixels that end up different when the objects write their depth but not their colour. */
  showing(trial: Trial): Found {
    const drawn = this.draw(trial)
    if (drawn.length === 0) return { count: 0, sample: null }
    const blank = this.draw({ ...trial, values: (material) => ({ ...trial.values?.(material), colorWrite: false }) })
    return this.#find(drawn, (n, i) => blank[n] && !sameColor(drawn[n].bytes, i, blank[n].bytes, i))
  }

  /** The pixels that are not the mark. Of a trial without other objects, those are the objects' own. */
  touched(pictures: readonly Picture[]): Found {
    return this.#find(pictures, (n, i) => !isMark(pictures[n].bytes, i))
  }

  /** Gives a picture for each sheet that the objects were drawn to. */
  draw({ others, values, backdrop, skipsClears, at }: Trial): Picture[] {
    const { buffers, play } = this.#newReplay()
    const spot = { ...this.#views, x: 0, y: 0, ...at, ignores: () => false }
    const places = new Set<Place>()
    this.others = []
    const visitor: Visitor = {
      draw: (draw, place) => {
        if (!this.#objects.has(draw.object)) {
          if (others?.(this.others.length, draw.object) ?? true) draw.make()
          this.others.push(draw.object)
          return
        }
        // On a colour of our own, even a black object on black makes a difference.
        if (!places.has(place)) buffers.mark(backdrop)
        places.add(place)
        draw.make(values?.(draw.material))
      },
      clear(make, color) {
        make()
        if (color && !skipsClears) buffers.mark()
      },
      ended() {},
      shown() {},
    }
    try {
      play(spot, visitor, !at)
      return [...places].map((place) => ({ place, bytes: buffers.readSheet(place.sheet, !at) }))
    } finally {
      buffers.dispose()
    }
  }

  #find(pictures: readonly Picture[], test: (picture: number, pixel: number) => boolean): Found {
    let count = 0
    let sample: Point | null = null
    pictures.forEach((picture, n) => {
      const size = picture.bytes.length / 4
      let found = 0
      for (let i = 0; i < size; i++) if (test(n, i)) found++
      count += found
      if (found === 0 || sample) return
      let pixel = -1
      for (let left = Math.ceil(found / 2); left > 0;) {
        pixel++
        if (test(n, pixel)) left--
      }
      sample = this.#onCanvas(picture, pixel)
    })
    return { count, sample }
  }

  #onCanvas({ place: { sheet, picture } }: Picture, pixel: number): Point {
    const width = sheet.x + 1
    const point = new Vector2((pixel % width) + 0.5, Math.floor(pixel / width) + 0.5)
    const { x, y } = picture ? carry(point, picture, this.#views.main.viewport) : point
    return { x, y }
  }
}
