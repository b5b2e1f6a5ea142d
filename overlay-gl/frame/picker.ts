import type { Object3D } from 'three'
import { givenName } from '../../engine/base/text.ts'
import type { PixelHit, PixelPicker } from '../../engine/devtools/pixel-picker.ts'
import { isGizmo } from '../../engine/devtools/stage.ts'
import { real, realDelay, realNow } from '../../engine/time/real-time.ts'
import type { PixelProbe, RendererBackend, Run, Spot, Trace } from '../backends/backend.ts'
import { hasPixels } from '../paint/has-pixels.ts'
import type { FrameTracker } from './frame-tracker.ts'
import { viewThrough, withSceneOf } from './lens.ts'
import { fullscreenMaterial } from './pass-names.ts'

/** The first trace finds the run, and the second its draw call. A scene that moves between them may need more. */
const MAX_TRACES = 4
/** After a trace that nobody waits for, the main thread is left alone for this many times as long as it took. */
const REST = 24
const MAX_REST_MS = 500
/** A game that has drawn no frame in this many of the browser's has stopped. */
const MAX_WAIT_FRAMES = 8

function isInGizmo(object: Object3D): boolean {
  for (let up: Object3D | null = object; up; up = up.parent) if (isGizmo(up)) return true
  return false
}

/** Asks the GPU what a pixel of the game's latest frame shows. Loaded on demand. */
export class Picker implements PixelPicker {
  readonly canvas: HTMLCanvasElement
  readonly uniformsOf: PixelPicker['uniformsOf']
  readonly textureEdited: PixelPicker['textureEdited']
  readonly paneOf: PixelPicker['paneOf']
  readonly sizesPoints: boolean
  readonly #backend: RendererBackend
  readonly #frames: FrameTracker
  readonly #probe: PixelProbe
  /** The objects of the run that was found last, which the pointer is likely still on. */
  #likely = new WeakSet<Object3D>()
  #rest: Promise<void> | null = null

  constructor(backend: RendererBackend, frames: FrameTracker, probe: PixelProbe) {
    this.canvas = backend.canvas
    this.uniformsOf = probe.uniformsOf
    this.textureEdited = probe.textureEdited
    this.paneOf = probe.paneOf
    this.sizesPoints = backend.sizesPoints
    this.#backend = backend
    this.#frames = frames
    this.#probe = probe
  }

  prepare(): Promise<void> | null {
    const { held, lastFrameWasPlain } = this.#frames
    if (lastFrameWasPlain) return null
    held.recordForPicks()
    return held.recording ? null : this.#recorded()
  }

  pick(x: number, y: number): PixelHit | null | undefined {
    for (let i = 0; i < MAX_TRACES; i++) {
      const spot = this.#spotAt(x, y)
      if (!spot) return undefined
      const run = this.#aside(() => this.#trace(spot).read())
      if (!run) return null
      if (!this.#isSingle(run)) continue
      this.#checkPresent(run.objects[0])
      return this.#aside(() => this.#probe.measure(spot, run.last))
    }
    return undefined
  }

  async pickLater(x: number, y: number): Promise<Object3D | null | undefined> {
    for (let i = 0; i < MAX_TRACES; i++) {
      await this.#rest
      await this.prepare()
      const spot = this.#spotAt(x, y)
      if (!spot) return undefined
      const startMs = realNow()
      const reading = this.#aside(() => this.#trace(spot).readLater())
      this.#rest = realDelay(Math.min(REST * (realNow() - startMs), MAX_REST_MS))
      const run = await reading
      if (!run) return null
      if (this.#isSingle(run)) return run.objects[0]
    }
    return undefined
  }

  async #recorded(): Promise<void> {
    for (let i = 0; i < MAX_WAIT_FRAMES && !this.#frames.held.recording && !document.hidden; i++)
      await new Promise((resolve) => real.requestAnimationFrame(resolve))
  }

  #spotAt(x: number, y: number): Spot | null {
    const { views, held, drawing } = this.#frames
    if (!views.main || drawing || this.#backend.status !== 'ready') return null
    if (!hasPixels(this.canvas)) return null
    // 1 is the far edge of the last pixel.
    const pixels = (share: number, size: number): number => Math.min(((share + 1) / 2) * size, size - 1e-3)
    const { cameras, hides } = viewThrough(held.lenses, views.main.camera)
    return {
      x: pixels(x, this.canvas.width),
      y: pixels(y, this.canvas.height),
      recording: held.recording,
      main: views.main,
      isEffect: (scene, camera) => fullscreenMaterial(scene, camera) !== null,
      cameras,
      ignores: (object, camera) => isInGizmo(object) || (hides?.(object, camera) ?? false),
    }
  }

  /** A past frame can show an object that has no row any more. */
  #checkPresent(object: Object3D): void {
    const { held, views } = this.#frames
    if (!held.lenses.some(({ withScene }) => withScene)) return
    for (let up: Object3D | null = object; up; up = up.parent) if (views.all.some(({ scene }) => scene === up)) return
    throw new Error(
      `that is ${givenName(object) || object.type} (o${object.id}), which has left the scene since this frame`,
    )
  }

  #trace(spot: Spot): Trace {
    return this.#probe.trace(spot, this.#likely)
  }

  #isSingle({ objects }: Run): boolean {
    if (objects.length > 1) this.#likely = new WeakSet(objects)
    return objects.length === 1
  }

  #aside<T>(work: () => T): T {
    let result!: T
    this.#frames.aside(() => {
      result = withSceneOf(this.#frames.held.lenses, work)
    })
    return result
  }
}
