import { type Camera, type Object3D, Vector4 } from 'three'
import { View } from '../paint/view.ts'

const MAX_CANDIDATES = 32

export interface ViewChoice {
  /** The camera that shapes are drawn through. By default, the one of the frame's main scene pass. */
  camera?: Camera
  /** The scene that is the game's world. By default, the one with the most draw calls. */
  scene?: Object3D
}

/** Finds the main scene pass among a frame's render calls: not the minimap, the mirror or the HUD scene. */
export class ViewPicker {
  /** The main view of the last frame that had one. */
  main: View | null = null
  readonly #choice: ViewChoice
  readonly #candidates: View[] = []
  #count = 0
  #spare = new View()
  /** What took the main view's place among the candidates. It is no view of this frame. */
  #swappedIn: View | null = null
  /** The largest viewport in which this frame drew to the canvas. A composer's picture ends up there. */
  readonly #canvasViewport = new Vector4(0, 0, 0, 0)

  constructor(choice: ViewChoice) {
    this.#choice = choice
  }

  beginFrame(): void {
    this.#count = 0
    this.#canvasViewport.set(0, 0, 0, 0)
  }

  sawCanvasPass(viewport: Vector4): void {
    const largest = this.#canvasViewport
    if (viewport.z * viewport.w >= largest.z * largest.w) largest.copy(viewport)
  }

  /** The cameras that drew a scene in the last frame, apart from the main one. */
  camerasOn(scene: Object3D): Camera[] {
    return this.#candidates
      .filter((view, i) => i < this.#count && view !== this.#swappedIn && view.scene === scene)
      .map(({ camera }) => camera)
  }

  /** A view for the caller to fill. */
  add(): View {
    if (this.#count < MAX_CANDIDATES) this.#count++
    this.#candidates[this.#count - 1] ??= new View()
    return this.#candidates[this.#count - 1]
  }

  endFrame(): void {
    const { camera, scene } = this.#choice
    const best = this.#best(scene ?? this.#busiestScene())
    if (best) {
      // The next frame refills the candidates, so the main view trades places with the last frame's.
      this.#swappedIn = this.#spare
      this.#candidates[this.#candidates.indexOf(best)] = this.#swappedIn
      this.#spare = best
      this.main = best
      if (camera && best.camera !== camera) best.capture(best.scene, camera)
      if (scene) best.scene = scene
      if (!best.toCanvas) best.viewport.copy(this.#canvasViewport)
    }
  }

  /** A flat scene that is drawn after one in perspective is a HUD, however much it draws. */
  #busiestScene(): Object3D | undefined {
    let busiest: View | undefined
    let afterPerspective = false
    for (let i = 0; i < this.#count; i++) {
      const view = this.#candidates[i]
      if ('isPerspectiveCamera' in view.camera) afterPerspective ||= view.coverage >= 0.25
      else if (afterPerspective) continue
      if (!busiest || view.calls > busiest.calls) busiest = view
    }
    return busiest?.scene
  }

  #best(scene: Object3D | undefined): View | undefined {
    let best: View | undefined
    let bestScore = -1
    for (let i = 0; i < this.#count; i++) {
      const view = this.#candidates[i]
      const asked = (view.camera === this.#choice.camera ? 8 : 0) + (view.scene === scene ? 4 : 0)
      const score = asked + Math.min(view.coverage, 1) + (view.toCanvas ? 0.01 : 0)
      // Of equals, a split screen's first view wins, and so does a composer's pass over the mirrors drawn before it.
      if (score > bestScore || (score === bestScore && !view.toCanvas)) {
        best = view
        bestScore = score
      }
    }
    return best
  }
}
