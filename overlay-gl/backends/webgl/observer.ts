import { Vector4, type WebGLRenderer } from 'three'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { FrameRecorder, Observer, RenderCall, RenderEvents } from '../backend.ts'
import { readBoxes } from './boxes.ts'
import type { WebGLDepthCopy } from './depth-copy.ts'
import { DrawCounter } from './draw-counter.ts'
import type { DrawHooks } from './draw-hooks.ts'
import { watchCalls } from './calls/watch-calls.ts'
import { WebGLTimer } from './gpu-timer.ts'
import { Allocations } from './memory/allocations.ts'
import type { FinalPass } from './pass/final-pass.ts'
import { keepPreservedCanvasClean } from './preserved-canvas.ts'
import { stallNotes } from './calls/stall-watcher.ts'

interface GpuParts {
  readonly pass: FinalPass
  readonly depth: WebGLDepthCopy
  readonly recorder: FrameRecorder
  readonly hooks: DrawHooks
}

/** Wraps a renderer's methods, and turns their calls into `RenderEvents`. */
export class WebGLObserver implements Observer {
  counts!: DrawCounter
  timer!: WebGLTimer
  /** Null without a context. A restored context starts from nothing. */
  allocations: Allocations | null = null
  hasContext = false
  /** Whether a render call to the canvas draws to a target of three's own, as with `outputBufferType`. */
  hasOutputPass = false
  readonly #renderer: WebGLRenderer
  readonly #parts: GpuParts
  readonly #events: RenderEvents
  readonly #call = { viewport: new Vector4() } as { -readonly [Key in keyof RenderCall]: RenderCall[Key] }
  #undos: (() => void)[] = []
  /** How many reported render calls have not returned yet. */
  #nesting = 0

  constructor(renderer: WebGLRenderer, parts: GpuParts, events: RenderEvents) {
    this.#renderer = renderer
    this.#parts = parts
    this.#events = events
    this.#wrap()
    if (renderer.getContext().isContextLost()) this.#unwrap()
    // three listened first, so it has replaced `info` and `shadowMap` by the time these run.
    renderer.domElement.addEventListener('webglcontextlost', this.#lost)
    renderer.domElement.addEventListener('webglcontextrestored', this.#restored)
  }

  dispose(): void {
    this.#renderer.domElement.removeEventListener('webglcontextlost', this.#lost)
    this.#renderer.domElement.removeEventListener('webglcontextrestored', this.#restored)
    this.#unwrap()
  }

  readonly #lost = (): void => {
    this.#unwrap()
    this.#events.contextLost()
  }

  readonly #restored = (): void => {
    if (!this.hasContext) this.#wrap()
    this.#events.contextRestored()
  }

  #wrap(): void {
    const renderer = this.#renderer
    const events = this.#events
    const { pass, depth, hooks } = this.#parts
    const gl = renderer.getContext() as WebGL2RenderingContext
    const timer = new WebGLTimer(gl, (timing) => events.gpuTimed(timing))
    this.timer = timer
    this.counts = new DrawCounter(renderer.info)
    // The overlay's own allocations, uploads and compiles are not the game's.
    const muted = (): boolean => pass.painting || depth.copying
    const allocations = new Allocations(renderer, hooks, muted)
    this.allocations = allocations
    this.#undos = [
      watchCalls(gl, [stallNotes(events, muted), allocations.notes]),
      () => allocations.owners.dispose(),
      () => timer.dispose(),
      this.counts.dispose,
      this.#wrapRender(),
      this.#wrapShadows(),
    ]
    if ('setEffects' in renderer) this.#undos.push(this.#wrapEffects())
    if (pass.preserved) this.#undos.unshift(keepPreservedCanvasClean(renderer, pass))
    this.hasContext = true
  }

  #unwrap(): void {
    this.hasContext = false
    this.allocations = null
    // Wrappers come off in the opposite order to that in which they went on.
    this.#parts.recorder.stop()
    for (const undo of this.#undos.splice(0)) undo()
    this.#parts.depth.keep(null)
    this.#parts.pass.release()
  }

  #wrapRender(): () => void {
    const renderer = this.#renderer
    const events = this.#events
    const call = this.#call
    return wrapMethod(renderer, 'render', (render) => (scene, camera) => {
      if (this.#nesting === 0 && !events.wantsRender()) return render(scene, camera)
      call.scene = scene
      call.camera = camera
      call.target = renderer.getRenderTarget()
      if (!call.target) this.hasOutputPass = this.#nesting > 0
      call.clears = renderer.autoClear && renderer.autoClearColor
      readBoxes(renderer, call)
      events.renderStarted(call)
      if (this.#nesting === 0) this.#parts.depth.forgetSource()
      this.#nesting++
      let threw = true
      try {
        render(scene, camera)
        threw = false
      } finally {
        this.#nesting--
        events.renderEnded(threw)
      }
    })
  }

  #wrapShadows(): () => void {
    const { shadowMap } = this.#renderer
    return wrapMethod(shadowMap, 'render', (render) => (lights, scene, camera) => {
      // By now the render call has bound the target that it really draws to. With `setEffects` that is three's own.
      if (this.#nesting === 1) this.#parts.depth.noteSource(camera)
      // three calls this in every render call, and it mostly returns at once.
      const works = lights.length > 0 && shadowMap.enabled && (shadowMap.autoUpdate || shadowMap.needsUpdate)
      if (!works || this.#nesting === 0) return render(lights, scene, camera)
      this.#events.shadowsStarted()
      try {
        render(lights, scene, camera)
      } finally {
        this.#events.shadowsEnded(lights)
      }
    })
  }

  #wrapEffects(): () => void {
    return wrapMethod(this.#renderer, 'setEffects', (setEffects) => (effects) => {
      setEffects(effects)
      this.#events.effectsChanged(effects ?? [])
    })
  }
}
