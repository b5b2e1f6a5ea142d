import type { Texture } from 'three'
import type { OverlayPass } from '../../paint/draw-list.ts'
import type { DepthCopy, DrawHook, Observer, PixelProbe, RendererBackend, RenderEvents } from '../backend.ts'
import type { Debugging } from '../debugging.ts'
import { NodeResources } from './memory/resources.ts'
import { createPainting, type Painting } from './pass/painting.ts'
import { WebGPUObserver } from './profiling/observer.ts'
import { DrawHooks } from './renderer/draw-hooks.ts'
import type { NodeRenderer } from './renderer/internals.ts'
import type { Parts } from './renderer/parts.ts'
import { checkRenderer } from './renderer/private-names.ts'
import { workDone } from './renderer/work-done.ts'
import { NodeComputes } from './replay/computes.ts'
import { NodeTime } from './replay/node-time.ts'
import { NodeRecorder } from './replay/recorder.ts'

export { catchUp } from './catch-up.ts'

/** three's `WebGPURenderer` after its `init`, on WebGPU or on its WebGL 2 fallback. Only `observe` changes the renderer. */
export class WebGPUBackend implements RendererBackend {
  readonly canvas: HTMLCanvasElement
  readonly sizesPoints = false
  readonly pass: OverlayPass
  readonly depth: DepthCopy
  readonly resources: NodeResources
  readonly recorder: NodeRecorder
  readonly shaderTime: NodeTime
  readonly computes: NodeComputes
  readonly #parts: Parts
  readonly #painting: Painting
  #observer: WebGPUObserver | null = null

  /** `canvas` is the one that the renderer had when the overlay was attached. */
  constructor(renderer: NodeRenderer, canvas: HTMLCanvasElement) {
    checkRenderer(renderer)
    this.#parts = { renderer, canvas, hooks: new DrawHooks(renderer), endedContext: null, ownWork: 0 }
    this.canvas = canvas
    this.#painting = createPainting(this.#parts)
    this.pass = this.#painting.pass
    this.depth = this.#painting.depth
    this.resources = new NodeResources(this.#parts)
    this.shaderTime = new NodeTime(renderer)
    this.computes = new NodeComputes(renderer)
    this.recorder = new NodeRecorder(this.#parts, this.pass, this.shaderTime)
  }

  get pixelRatio(): number {
    return this.#parts.renderer.getPixelRatio()
  }

  get status(): RendererBackend['status'] {
    if (!this.#observer?.hasDevice) return 'lost'
    return this.#parts.renderer.xr.isPresenting ? 'xr' : 'ready'
  }

  observe(events: RenderEvents): Observer {
    this.#observer = new WebGPUObserver(this.#parts, events, () => {
      this.recorder.stop()
      stopNoting()
      this.#painting.release()
      stopCounting()
    })
    // These wrappers come off first, so they go on last.
    const stopCounting = this.resources.watch()
    const stopNoting = this.recorder.watch()
    return this.#observer
  }

  onDraw(hook: DrawHook): () => void {
    return this.#parts.hooks.onDraw(hook)
  }

  onSample(hook: (texture: Texture) => void): () => void {
    return this.#parts.hooks.onSample(hook)
  }

  workDone(): Promise<void> {
    return workDone(this.#parts.renderer)
  }

  async loadProbe(): Promise<PixelProbe> {
    const [{ nodeProbe }, player] = await Promise.all([import('./pick/probe.ts'), this.recorder.loadPlayer()])
    return nodeProbe(this.#parts, player, this.resources)
  }

  async loadDebugging(): Promise<Debugging> {
    const [{ webGPUDebugging }, player] = await Promise.all([import('./debugging.ts'), this.recorder.loadPlayer()])
    return webGPUDebugging(this.#parts, player, this.resources)
  }
}
