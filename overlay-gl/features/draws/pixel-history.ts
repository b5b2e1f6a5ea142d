// Finds the draw calls that changed one pixel, on the canvas and in the buffers that lead to it.
import { type ArrayCamera, Color, type RenderTarget, SRGBColorSpace, Vector4 } from 'three'
import type { PixelChange, PixelHistory } from '../../../console/verbs/pixel.ts'
import { isCubeTarget } from '../../../engine/profiling/texture-sizes.ts'
import type { DrawCall } from '../../backends/backend.ts'
import type { PixelColor, PixelStep } from '../../backends/draw-probe.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import { mapBox, type View } from '../../paint/view.ts'
import { type DrawNames, isEffect, materialName } from './draw-names.ts'
import type { DrawWatcher } from './draw-watcher.ts'
import { type Draw, drawsSame, turnsOf } from './frame-draws.ts'
import type { DrawsNeeds } from './needs.ts'

type Place = readonly [x: number, y: number]
type Seen = Pick<View, 'camera' | 'target' | 'reachesCanvas'>

function hexOf({ rgba, linear }: PixelColor): string {
  const [r, g, b] = rgba.map((value) => Math.min(1, Math.max(0, value || 0)))
  return `#${new Color().setRGB(r, g, b, linear ? undefined : SRGBColorSpace).getHexString()}`
}

/** Where a pixel of the canvas lies in a target that holds a view's picture. */
function placeThrough({ viewport, source }: View, target: RenderTarget, [x, y]: Place): Place | null {
  const at = mapBox(new Vector4(), new Vector4(x + 0.5, y + 0.5, 0, 0), viewport, source)
  return at.x >= 0 && at.y >= 0 && at.x < target.width && at.y < target.height
    ? [Math.floor(at.x), Math.floor(at.y)]
    : null
}

/** Besides the views' own targets, it follows those as large as the main view's: a composer's other buffers. */
function placer(views: ViewPicker, canvas: HTMLCanvasElement, place: Place): (draw: DrawCall) => Place | null {
  const places = new Map<RenderTarget | null, Place | null>([[null, place]])
  const find = (target: RenderTarget): Place | null => {
    const { main, all } = views
    const own = all.find((view) => view.target === target)
    if (own) return own.reachesCanvas ? placeThrough(own, target, place) : null
    const { width, height } = main?.target ?? canvas
    const asLarge = Math.abs(target.width - width) <= 1 && Math.abs(target.height - height) <= 1
    return main && asLarge && !isCubeTarget(target) ? placeThrough(main, target, place) : null
  }
  return ({ target }) => {
    if (!places.has(target)) places.set(target, find(target!))
    return places.get(target)!
  }
}

/** A mirror's target, or the one for transmission, can be as large as the canvas and yet not lie on it. */
function liesOnCanvas(draw: DrawCall, views: readonly Seen[]): boolean {
  const { target, camera } = draw
  if (!target || isEffect(draw)) return true
  return views.some((view) => {
    const sameCamera = view.camera === camera || (view.camera as ArrayCamera).cameras?.some((each) => each === camera)
    return view.reachesCanvas && (view.target === target || (sameCamera && !target.texture.generateMipmaps))
  })
}

/** An effect that carries the picture to another buffer counts even if that buffer held the same colour. */
function changesOf(steps: readonly PixelStep[], views: readonly Seen[]): PixelStep[] {
  const shown = steps.filter(({ draw }) => liesOnCanvas(draw, views))
  return shown.filter(({ draw, before, after }, i) => {
    const carries = i > 0 && isEffect(draw) && draw.target !== shown[i - 1].draw.target && !draw.material.transparent
    return carries || after.rgba.some((value, channel) => !Object.is(value, before.rgba[channel]))
  })
}

export class PixelTracer {
  readonly #needs: DrawsNeeds
  readonly #watcher: DrawWatcher
  readonly #names: DrawNames

  constructor(needs: DrawsNeeds, watcher: DrawWatcher, names: DrawNames) {
    this.#needs = needs
    this.#watcher = watcher
    this.#names = names
  }

  /** In device pixels from the canvas's top left. */
  async trace(x: number, y: number): Promise<PixelHistory> {
    const { backend } = this.#needs
    const { draws, steps, views } = await this.#read([x, backend.canvas.height - 1 - y])
    const turns = turnsOf(
      steps,
      ({ draw }) => draw.object,
      ({ draw }) => draw.target,
    )
    const changes = changesOf(steps, views)
    const first = changes.at(0)?.before ?? steps.findLast(({ draw }) => !draw.target)?.after
    return {
      x: Math.floor(x / backend.pixelRatio),
      y: Math.floor(y / backend.pixelRatio),
      before: first ? hexOf(first) : null,
      draws: changes.map((step) => this.#describe(step, turns[steps.indexOf(step)], draws)),
    }
  }

  /** Reads the picture that is shown, through any lens. A frame that cannot be drawn again is read as the game draws it. */
  async #read(place: Place): Promise<{ draws: readonly Draw[]; steps: PixelStep[]; views: Seen[] }> {
    const { backend, frames, probe } = this.#needs
    let reading: Promise<PixelStep[]> | undefined
    const begin = (follows: () => boolean): (() => void) => {
      const placeOf = placer(frames.views, backend.canvas, place)
      const stop = probe.tracePixel((draw) => (follows() ? placeOf(draw) : null))
      return () => {
        reading = stop()
        // A reading that a later one replaces is never awaited.
        reading.catch(() => {})
      }
    }
    const around = (play: () => void): void => {
      const end = begin(() => true)
      try {
        play()
      } finally {
        end()
      }
    }
    const removeLens = frames.held.addLens({ outermost: true, around })
    let list = await this.#watcher.next().finally(removeLens)
    if (!reading) list = await this.#watcher.next((indexOfNext) => begin(() => indexOfNext() >= 0))
    // The tracker refills its views two frames later.
    const views = frames.views.all.map(({ camera, target, reachesCanvas }) => ({ camera, target, reachesCanvas }))
    return { draws: list.draws, steps: await reading!, views }
  }

  /** A free camera draws objects that the game's own frame lacks, and those have no number. */
  #describe({ draw: call, after }: PixelStep, turn: number, draws: readonly Draw[]): PixelChange {
    const listed = draws.filter((draw) => drawsSame(draw.call, call)).at(turn)
    return {
      n: listed?.n ?? null,
      pass: listed?.pass ?? null,
      ...this.#names.of(call),
      material: materialName(call.material),
      target: this.#names.target(call.target),
      color: hexOf(after),
      rgba: after.rgba.map((value) => Number(value.toPrecision(4))),
    }
  }
}
