import {
  type Camera,
  type DirectionalLight,
  type Light,
  type Material,
  type Object3D,
  type RenderTarget,
  type Scene,
  Vector4,
} from 'three'
import { givenName } from '../../engine/base/text.ts'
import type { Pass } from '../../engine/profiling/frame-data.ts'
import { isCubeTarget } from '../../engine/profiling/texture-sizes.ts'
import type { RenderCall } from '../backends/backend.ts'
import type { View } from '../paint/view.ts'
import { effectName, fullscreenMaterial, readable, sceneName } from './pass-names.ts'
import type { PassTracker } from './pass-tracker.ts'
import type { RenderTargets } from './render-targets.ts'
import type { SceneDepth } from './scene-depth.ts'
import type { ViewPicker } from './view-picker.ts'

/** Where the sorter puts what it finds. */
export interface Findings {
  readonly passes: PassTracker
  readonly views: ViewPicker
  readonly targets: RenderTargets
  readonly depth: SceneDepth
}

/** A span or a render call that has not returned yet. The objects are kept and refilled. */
class Open {
  /** The span's name, or null for a render call. */
  span: string | null = null
  /** Null until it has entered one. */
  pass: Pass | null = null
  scene: Object3D | null = null
  camera: Camera | null = null
  isView = false
  outermost = false
  target: RenderTarget | null = null
  view: View | null = null
  callsBefore = 0
  paneUnit = 0
  readonly viewport = new Vector4()
}

/** Equal for render calls that are runs of one pass: the same scene, camera and material, at the same place on the canvas. */
function viewKey({ scene, camera, target, viewport }: RenderCall): number {
  const place = target ? -1 : viewport.x * 8191 + viewport.y
  return ((place * 127 + scene.id) * 8191 + camera.id) * 2 + ((scene as Scene).overrideMaterial ? 1 : 0)
}

/** Sorts a frame's render calls into named passes, and offers those that draw a scene as views. */
export class PassSorter {
  /** Outermost render calls to the canvas in this frame. */
  canvasCalls = 0
  /** Whether each outermost render call of this frame has cleared the canvas and drawn to it. */
  allPlain = true
  readonly #findings: Findings
  readonly #open: Open[] = []
  #nesting = 0

  constructor(findings: Findings) {
    this.#findings = findings
  }

  /** Whether a render call or a span is open. */
  get rendering(): boolean {
    return this.#nesting > 0
  }

  openSpan(name: string, lazy: boolean, key?: number): void {
    const { passes } = this.#findings
    const outer = this.#open[this.#nesting - 1]
    // An effect of `setEffects` runs inside the scene's render call, yet comes after it.
    if (outer?.span === null && outer.pass && name !== 'scene') passes.list(outer.pass)
    const open = this.#push(name)
    if (name === 'scene' && outer?.pass?.name === 'scene') this.#enter(open, outer.pass)
    else if (!lazy) this.#enter(open, passes.pass(name, false, key))
  }

  /** Closes the innermost span or render call. */
  close(): void {
    if (this.#nesting === 0) return
    this.#nesting--
    const open = this.#open[this.#nesting]
    open.scene = null
    open.camera = null
    open.target = null
    if (open.outermost) this.#findings.views.tracer?.callEnded(open.view, open.pass ?? this.#findings.passes.current)
    if (open.pass) this.#findings.passes.leave()
  }

  openRender(call: RenderCall): void {
    const { passes, views, targets } = this.#findings
    const { scene, camera, target } = call
    const outer = this.#open[this.#nesting - 1] as Open | undefined
    let outerScene: Object3D | null = null
    for (let i = 0; i < this.#nesting; i++) outerScene ??= this.#open[i].scene
    const open = this.#push(null)
    const material = fullscreenMaterial(scene, camera)

    open.viewport.copy(call.viewport)
    open.paneUnit = call.paneUnit ?? 0
    open.scene = scene
    open.camera = camera
    open.target = target
    open.outermost = !outerScene
    open.callsBefore = passes.calls
    const bakesCube = isCubeTarget(target) || givenName(target?.texture).startsWith('PMREM')
    open.isView = !material && !outerScene && camera?.isCamera && !bakesCube
    if (!outerScene) {
      this.allPlain &&= !target && call.clears
      if (!target) this.canvasCalls++
      views.callStarted(call)
    }

    if (outer && outer.span !== null) {
      if (!outer.pass) this.#enter(outer, passes.pass(outer.span, false))
      outer.pass!.name ||= material ? effectName(material, target) : sceneName(scene, target, null)
    } else if (call.effect) {
      this.#enter(open, passes.pass(readable(call.effect), true, 0))
    } else if (material) {
      // A node's quad is drawn before the scene that samples it.
      if (outer?.pass && !(target && 'isQuadMesh' in scene)) passes.list(outer.pass)
      this.#enter(open, passes.pass(this.#guessEffect(material, target, outer !== undefined), true, 0))
    } else if (outer?.scene !== scene || outer.camera !== camera) {
      const key = open.isView ? viewKey(call) : 0
      this.#enter(open, passes.pass(sceneName(scene, target, outerScene), isCubeTarget(target), key))
    }
    if (target) targets.see(target, passes.current?.name ?? '')
  }

  /** Call when the innermost render call has drawn all of its scene, before `close`. */
  renderDrawn(): void {
    const open = this.#open[this.#nesting - 1]
    if (!open.isView) return
    const { passes, views, depth } = this.#findings
    const view = views.add()
    open.view = view
    view.source.copy(open.viewport)
    view.paneUnit = open.paneUnit
    view.capture(open.scene!, open.camera!)
    view.override = (open.scene as Scene).overrideMaterial
    view.target = open.target
    view.reachesCanvas = view.toCanvas
    view.viewport.copy(open.viewport).multiplyScalar(view.toCanvas ? 1 : 0)
    view.weight = passes.calls - open.callsBefore
    depth.offer(view, views)
  }

  openShadows(): void {
    const { passes } = this.#findings
    passes.enter(passes.shadows())
  }

  closeShadows(lights: readonly Light[]): void {
    const { passes, targets } = this.#findings
    passes.leave()
    for (let i = 0; i < lights.length; i++) {
      const { name, shadow } = lights[i] as DirectionalLight
      targets.seeShadowMap(shadow?.map as RenderTarget | null, name)
    }
  }

  openCompute(name: string, key: number, count: number): void {
    const { passes } = this.#findings
    const outer = this.#open[this.#nesting - 1] as Open | undefined
    // Inside a span it is part of that pass.
    const pass = outer?.span && outer.pass ? outer.pass : passes.pass(name || 'compute', false, name ? 0 : key)
    pass.dispatches += count
    passes.enter(pass)
  }

  closeCompute(): void {
    this.#findings.passes.leave()
  }

  #push(span: string | null): Open {
    this.#open[this.#nesting] ??= new Open()
    const open = this.#open[this.#nesting]
    this.#nesting++
    open.span = span
    open.pass = null
    open.isView = false
    open.outermost = false
    open.view = null
    return open
  }

  #enter(open: Open, pass: Pass): void {
    open.pass = pass
    this.#findings.passes.enter(pass)
  }

  #guessEffect(material: Material, target: RenderTarget | null, nested: boolean): string {
    const name = effectName(material, target)
    if (name) return name
    if (nested && !target) return 'output'
    // A bloom ends by blending over the frame, with a material that has no name.
    const { last } = this.#findings.passes
    return last?.joins && material.transparent ? last.name : 'fullscreen'
  }
}
