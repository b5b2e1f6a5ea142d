// Draws a frame's views into sheets several ways, to find the pixels that some objects have.
import type { Material, Object3D, RenderTarget, WebGLRenderer } from 'three'
import { withOverrides } from '../../overrides.ts'
import type { Holder } from '../../scene-values.ts'
import type { Views } from '../../visibility.ts'
import { isMark, ProbeBuffers } from '../pick/probe-buffers.ts'
import { type Place, ViewReplay } from '../pick/view-replay.ts'

export interface TrialNeeds {
  readonly renderer: WebGLRenderer
  readonly pass: { painting: boolean }
  readonly hasOutputPass: () => boolean
}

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
  readonly of: RenderTarget | null
  readonly width: number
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
  readonly #needs: TrialNeeds
  readonly #views: Views
  readonly #objects: ReadonlySet<Object3D>

  constructor(needs: TrialNeeds, views: Views, objects: ReadonlySet<Object3D>) {
    this.#needs = needs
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
    const { renderer, pass, hasOutputPass } = this.#needs
    const buffers = new ProbeBuffers(renderer, pass)
    const spot = { ...this.#views, x: 0, y: 0, ...at, ignores: () => false }
    const places = new Set<Place>()
    this.others = []
    try {
      new ViewReplay(renderer, buffers, spot, hasOutputPass(), !at).play({
        draw: ([, , , material, object], make, place) => {
          if (!this.#objects.has(object)) {
            if (others?.(this.others.length, object) ?? true) make()
            this.others.push(object)
            return
          }
          // On a colour of our own, even a black object on black makes a difference.
          if (!places.has(place)) buffers.mark(backdrop)
          places.add(place)
          const holder = material as unknown as Holder
          const overrides = Object.entries(values?.(material) ?? {}).map(([key, value]) => ({ holder, key, value }))
          withOverrides(overrides, make)
        },
        clear(make, color) {
          make()
          if (color && !skipsClears) buffers.mark()
        },
        ended() {},
        shown() {},
      })
      return [...places].map(({ of, sheet }) => ({ of, width: sheet.x + 1, bytes: buffers.readSheet(sheet, !at) }))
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

  #onCanvas({ of, width }: Picture, pixel: number): Point {
    const x = (pixel % width) + 0.5
    const y = Math.floor(pixel / width) + 0.5
    if (!of) return { x, y }
    const { viewport: from } = of
    const { viewport: to } = this.#views.main
    return { x: to.x + ((x - from.x) / from.z) * to.z, y: to.y + ((y - from.y) / from.w) * to.w }
  }
}
