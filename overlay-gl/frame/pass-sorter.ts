import {
  type Camera,
  type DirectionalLight,
  type Material,
  type Object3D,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three'
import type { GpuTiming, Pass } from '../../engine/profiling/frame-data.ts'
import type { Profiler } from '../../engine/profiling/profiler.ts'
import { type Unwrap, wrapMethod } from '../../engine/base/wrap-method.ts'
import { type Spans, StepWatcher } from './composer-watcher.ts'
import { DrawCounter } from '../backends/webgl/draw-counter.ts'
import { GpuTimer } from '../backends/webgl/gpu-timer.ts'
import { effectName, fullscreenMaterial, sceneName } from './pass-names.ts'
import { PassTracker } from './pass-tracker.ts'
import type { RenderTargets } from './render-targets.ts'
import type { SceneDepth } from '../backends/webgl/depth-copy.ts'
import { StallWatcher } from '../backends/webgl/stall-watcher.ts'
import type { ViewPicker } from './view-picker.ts'

/** Where a watcher's findings go. These outlive it. */
export interface Findings {
  readonly views: ViewPicker
  readonly targets: RenderTargets
  readonly profiler: Profiler
  readonly depth: SceneDepth
}

export interface RenderEvents {
  /** The game is about to render, or to open a pass. */
  activity(): void
  /** Whether the render call that is starting goes straight through. */
  skipped(): boolean
  gpuTiming(timing: GpuTiming): void
  fault(error: unknown): void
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
  toCanvas = false
  callsBefore = 0
  /** Where the scene is being drawn, while its depth is still to be copied. */
  depthIn: WebGLFramebuffer | null | undefined
  readonly depthViewport = new Vector4()
  readonly viewport = new Vector4()
}

/** Watches one renderer for as long as its context lives, and sorts its render calls into named passes. */
export class RenderWatcher implements Spans {
  readonly timer: GpuTimer
  readonly counter: DrawCounter
  readonly passes: PassTracker
  readonly stalls: StallWatcher
  /** Render calls to the canvas since this was last set to zero. */
  canvasPasses = 0

  readonly #renderer: WebGLRenderer
  readonly #views: ViewPicker
  readonly #targets: RenderTargets
  readonly #depthCopy: SceneDepth
  readonly #events: RenderEvents
  readonly #undo: (() => void)[]
  /** The wrappers that every render call goes through. */
  readonly #perRender: Unwrap[]
  readonly #open: Open[] = []
  #depth = 0

  constructor(renderer: WebGLRenderer, { views, targets, profiler, depth }: Findings, events: RenderEvents) {
    const gl = renderer.getContext() as WebGL2RenderingContext
    this.#targets = targets
    this.#depthCopy = depth
    this.stalls = new StallWatcher(gl, profiler)
    this.#renderer = renderer
    this.#views = views
    this.#events = events
    this.timer = new GpuTimer(gl, (timing) => events.gpuTiming(timing))
    this.counter = new DrawCounter(renderer.info)
    this.passes = new PassTracker(this.counter, this.timer, profiler)
    this.#perRender = [this.counter.dispose, this.#wrapRender(), this.#wrapShadows()]
    this.#undo = [...this.#perRender, () => this.timer.dispose()]
    if ('setEffects' in renderer) this.#undo.push(this.#wrapEffects())
  }

  get rendering(): boolean {
    return this.#depth > 0
  }

  openSpan(name: string, lazy: boolean): void {
    this.#events.activity()
    const outer = this.#open[this.#depth - 1]
    // An effect of `setEffects` runs inside the scene's render call, yet comes after it.
    if (outer?.span === null && outer.pass && name !== 'scene') this.passes.list(outer.pass)
    const open = this.#push(name)
    if (name === 'scene' && outer?.pass?.name === 'scene') this.#enter(open, outer.pass)
    else if (!lazy) this.#enter(open, this.passes.pass(name, false))
  }

  closeSpan(): void {
    if (this.#depth > 0 && this.#open[--this.#depth].pass) this.passes.leave()
  }

  /** Leaves render calls alone for a while, or with false watches them again. */
  lift(lifted: boolean): void {
    for (const wrapper of this.#perRender) wrapper.lift(lifted)
  }

  dispose(): void {
    this.stalls.dispose()
    for (const undo of this.#undo) undo()
  }

  #wrapRender(): Unwrap {
    return wrapMethod(this.#renderer, 'render', (render) => (scene, camera) => {
      if (this.#depth === 0 && this.#events.skipped()) return render(scene, camera)
      const open = this.#push(null)
      try {
        this.#beforeRender(open, scene, camera)
      } catch (error) {
        this.#events.fault(error)
      }
      try {
        render(scene, camera)
        if (open.isView) this.#addView(open, scene, camera)
      } finally {
        open.scene = open.camera = null
        this.closeSpan()
      }
    })
  }

  #wrapShadows(): Unwrap {
    const { shadowMap } = this.#renderer
    return wrapMethod(shadowMap, 'render', (render) => (lights, scene, camera) => {
      // three calls this in every pass, and it mostly returns at once.
      const works = lights.length > 0 && shadowMap.enabled && (shadowMap.autoUpdate || shadowMap.needsUpdate)
      if (this.#depthCopy.wanted) this.#noteFramebuffer()
      if (!works || this.#depth === 0) return render(lights, scene, camera)
      this.passes.enter(this.passes.shadows())
      try {
        render(lights, scene, camera)
        for (let i = 0; i < lights.length; i++) {
          const { name, shadow } = lights[i] as DirectionalLight
          this.#targets.seeShadowMap(shadow?.map as WebGLRenderTarget | null, name)
        }
      } finally {
        this.passes.leave()
      }
    })
  }

  #wrapEffects(): () => void {
    const effects = new StepWatcher(this)
    const unwrap = wrapMethod(this.#renderer, 'setEffects', (setEffects) => (list) => {
      setEffects(list)
      effects.sync(list ?? [])
    })
    return () => {
      unwrap()
      effects.sync([])
    }
  }

  #push(span: string | null): Open {
    const open = (this.#open[this.#depth++] ??= new Open())
    open.span = span
    open.pass = null
    open.isView = false
    open.depthIn = undefined
    return open
  }

  #enter(open: Open, pass: Pass): void {
    this.passes.enter((open.pass = pass))
  }

  #beforeRender(open: Open, scene: Object3D, camera: Camera): void {
    this.#events.activity()
    const target = this.#renderer.getRenderTarget() as WebGLRenderTarget | null
    const material = fullscreenMaterial(scene, camera)
    const outer = this.#open[this.#depth - 2] as Open | undefined
    let outerScene: Object3D | null = null
    for (let i = 0; i < this.#depth - 1; i++) outerScene ??= this.#open[i].scene

    this.#renderer.getCurrentViewport(open.viewport)
    open.scene = scene
    open.camera = camera
    open.toCanvas = target === null
    open.callsBefore = this.counter.calls
    open.isView = !material && !outerScene && camera?.isCamera && !(target && 'isWebGLCubeRenderTarget' in target)
    if (open.toCanvas && !outerScene) {
      this.canvasPasses++
      this.#views.sawCanvasPass(open.viewport)
    }

    if (outer && outer.span !== null) {
      if (!outer.pass) this.#enter(outer, this.passes.pass(outer.span, false))
      outer.pass!.name ||= material ? effectName(material, target) : sceneName(scene, target, null)
    } else if (material) {
      if (outer?.pass) this.passes.list(outer.pass)
      this.#enter(open, this.passes.pass(this.#guessEffect(material, target, outer !== undefined), true))
    } else if (outer?.scene !== scene || outer.camera !== camera) {
      const isCube = target !== null && 'isWebGLCubeRenderTarget' in target
      this.#enter(open, this.passes.pass(sceneName(scene, target, outerScene), isCube))
    }
    if (target) this.#targets.see(target, this.passes.current?.name ?? '')
  }

  #guessEffect(material: Material, target: WebGLRenderTarget | null, nested: boolean): string {
    const name = effectName(material, target)
    if (name) return name
    if (nested && !target) return 'output'
    // A bloom ends by blending over the frame, with a material that has no name.
    const last = this.passes.order.at(-1)
    return last?.joins && material.transparent ? last.name : 'fullscreen'
  }

  /** By the time of its shadows, a render call has bound the target it really draws to. With `setEffects` that is three's own. */
  #noteFramebuffer(): void {
    const open = this.#open[this.#depth - 1] as Open | undefined
    if (!open?.isView) return
    const gl = this.#renderer.getContext() as WebGL2RenderingContext
    open.depthIn = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)
    this.#renderer.getCurrentViewport(open.depthViewport)
  }

  #copyDepth({ depthIn, depthViewport, camera, callsBefore }: Open): void {
    if (depthIn === undefined) return
    try {
      this.#depthCopy.offer(depthIn, depthViewport, camera!, this.counter.calls - callsBefore, this.#views.main)
    } catch (error) {
      this.#events.fault(error)
    }
  }

  #addView(open: Open, scene: Object3D, camera: Camera): void {
    this.#copyDepth(open)
    const view = this.#views.add()
    const { width, height } = this.#renderer.domElement
    view.capture(scene, camera)
    view.viewport.copy(open.viewport)
    view.toCanvas = open.toCanvas
    view.calls = this.counter.calls - open.callsBefore
    view.coverage = (open.viewport.z * open.viewport.w) / (width * height || 1)
  }
}
