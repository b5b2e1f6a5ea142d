import type { Camera, Object3D, Vector4 } from 'three'
import type { Pass } from '../../engine/profiling/frame-data.ts'
import type { RenderCall } from '../backends/backend.ts'
import { View } from '../paint/view.ts'

const MAX_VIEWS = 64
/** Shares of the canvas are compared in these steps, so that halves, thirds and quarters that differ by a pixel are equal. */
const SHARE_STEPS = 48

export interface ViewChoice {
  /** The camera that shapes are drawn through. By default, the one of the frame's main scene pass. */
  camera?: Camera
  /** The scene that is the game's world. By default, the one with the most draw calls. */
  scene?: Object3D
}

/** Replaces the picker's guesses with what the draw calls did. It is loaded when a frame first leaves room for doubt. */
export interface ViewTracer {
  beginFrame(): void
  /** For outermost render calls only. `view` is null if the call drew no scene. */
  callStarted(call: RenderCall): void
  callEnded(view: View | null, pass: Pass | undefined): void
  /** Sets where each view lies on the canvas, and its weight. Returns false if it could not follow the frame. */
  place(views: readonly View[]): boolean
  /** Names the passes of the game's frame that share a name, by what tells them apart. */
  namePasses(): void
}

export const areaOf = ({ z, w }: Vector4): number => z * w

/** Boxes that share a pixel's width, by rounding, do not overlap. */
const overlap = (a: Vector4, b: Vector4): boolean =>
  Math.min(a.x + a.z - b.x, b.x + b.z - a.x, a.y + a.w - b.y, b.y + b.w - a.y) > 1

/** Whether the picture has the proportions of its place on the canvas. */
function fits({ toCanvas, parts, projection: { elements }, viewport }: View): boolean {
  return toCanvas || parts.length > 0 || Math.abs((elements[5] * viewport.w) / (elements[0] * viewport.z) - 1) < 0.1
}

/** Finds the main scene pass among a frame's render calls: not the minimap, the mirror or the HUD scene. */
export class ViewPicker {
  /** The main view of the last frame that had one. */
  main: View | null = null
  /** That frame's views, in order. The objects are refilled two frames later. */
  all: View[] = []
  /** Whether the tracer placed them. */
  traced = false
  /** Whether any frame has had several views, or one that was drawn to a render target. */
  inDoubt = false
  tracer: ViewTracer | null = null
  /** Finds the view that the user has chosen. */
  chosen: (() => View | undefined) | null = null
  readonly #canvas: HTMLCanvasElement
  readonly #choice: ViewChoice
  /** The open frame's views are the first `#count`. This list and `all` take turns. */
  #next: View[] = []
  #count = 0

  constructor(canvas: HTMLCanvasElement, choice: ViewChoice) {
    this.#canvas = canvas
    this.#choice = choice
  }

  beginFrame(): void {
    this.#count = 0
    this.tracer?.beginFrame()
  }

  /** Guesses that an off-screen picture is shown by the largest later call to the canvas, unless that draws its scene. */
  callStarted(call: RenderCall): void {
    this.tracer?.callStarted(call)
    for (let i = 0; !call.target && i < this.#count; i++) {
      const view = this.#next[i]
      if (view.toCanvas || areaOf(call.viewport) <= areaOf(view.viewport)) continue
      view.viewport.copy(call.viewport)
      view.reachesCanvas = call.scene !== view.scene
    }
  }

  /** A view for the caller to fill. */
  add(): View {
    if (this.#count < MAX_VIEWS) this.#count++
    this.#next[this.#count - 1] ??= new View(this.#count - 1)
    return this.#next[this.#count - 1]
  }

  endFrame(): void {
    if (this.#count === 0) return
    const views = this.#next
    this.#next = this.all
    this.all = views
    views.length = this.#count
    this.inDoubt ||= views.length > 1 || !views[0].toCanvas
    for (let i = 0; i < views.length; i++) {
      const { viewport, area } = views[i]
      if (viewport.z === 0) viewport.set(0, 0, this.#canvas.width, this.#canvas.height)
      area.copy(viewport)
    }
    this.traced = this.tracer?.place(views) ?? false
    this.pick()
  }

  /** Chooses the main view among `all`, and the views beside it that get shapes too. */
  pick(): void {
    const { all } = this
    const { camera, scene } = this.#choice
    const chosen = this.chosen?.()
    const main = chosen ?? this.#best(scene ?? this.#busiestScene())
    this.main = main
    if (!chosen && camera && main.camera !== camera) {
      main.capture(main.scene, camera)
      main.depthSlot = -1
    }
    for (let i = 0; i < all.length; i++) all[i].shown = all[i] === main
    for (let i = 0; !chosen && !camera && i < all.length; i++) all[i].shown ||= this.#isBeside(all[i], main)
    main.gatherPanes(all)
    if (!chosen && scene) main.scene = scene
  }

  /** Whether it shows the same scene in a place of its own, as the other half of a split screen does. */
  #isBeside(view: View, main: View): boolean {
    if (view.scene !== main.scene || !view.reachesCanvas) return false
    return !this.all.some(({ shown, area }) => shown && overlap(area, view.area))
  }

  #share({ area, reachesCanvas }: View): number {
    const { width, height } = this.#canvas
    return reachesCanvas ? Math.round(Math.min(areaOf(area) / (width * height || 1), 1) * SHARE_STEPS) : 0
  }

  /** A flat scene that is drawn after one in perspective is a HUD, however much it draws. */
  #busiestScene(): Object3D | undefined {
    let busiest: Object3D | undefined
    let most = -Infinity
    let afterPerspective = false
    for (let i = 0; i < this.all.length; i++) {
      const view = this.all[i]
      const share = this.#share(view)
      if ('isPerspectiveCamera' in view.camera) afterPerspective ||= share >= SHARE_STEPS / 4 && view.weight >= 0
      else if (afterPerspective) continue
      const score = (view.weight + 1) * share
      if (score <= most) continue
      busiest = view.scene
      most = score
    }
    return busiest
  }

  #best(scene: Object3D | undefined): View {
    let best = this.all[0]
    let bestScore = -1
    for (let i = 0; i < this.all.length; i++) {
      const view = this.all[i]
      const asked = (view.camera === this.#choice.camera ? 200 : 0) + (view.scene === scene ? 100 : 0)
      const score = asked + this.#share(view) + (fits(view) ? 0.5 : 0) + (view.override ? 0 : 0.25)
      if (score < bestScore || (score === bestScore && !this.#wins(view, best))) continue
      best = view
      bestScore = score
    }
    return best
  }

  /** Of equals, a split screen's first view wins, and the world over a weapon. Untraced, a pass wins over a mirror before it. */
  #wins(view: View, earlier: View): boolean {
    if (!overlap(view.area, earlier.area)) return false
    return this.traced || view.target === earlier.target ? view.weight > earlier.weight : !earlier.toCanvas
  }
}
