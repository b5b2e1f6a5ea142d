import type { Texture, WebGLRenderer } from 'three'
import { quote } from '../../../engine/base/text.ts'
import type { DrawHook, Observer, PixelProbe, RendererBackend, RenderEvents, Resources } from '../backend.ts'
import type { Debugging } from '../debugging.ts'
import { WebGLDepthCopy } from './depth-copy.ts'
import { DrawHooks } from './draw-hooks.ts'
import { WebGLObserver } from './observer.ts'
import { FinalPass } from './pass/final-pass.ts'
import { GlState } from './pass/gl-state.ts'
import { WebGLRecorder } from './replay/recorder.ts'
import { webGLResources } from './resources.ts'
import { glWorkDone } from './work-done.ts'

function checkRenderer(renderer: WebGLRenderer): void {
  if (typeof renderer?.getContext !== 'function' || !renderer.state)
    throw new TypeError(`attach takes a three.js WebGLRenderer or WebGPURenderer, got ${quote(renderer)}`)
  if (!('toDataURL' in renderer.domElement))
    throw new TypeError('wirehud needs a canvas element of the page, and this renderer has an OffscreenCanvas')
  if (!('texStorage2D' in renderer.getContext()))
    throw new TypeError('wirehud needs WebGL 2, and this renderer has WebGL 1')
}

/** three's `WebGLRenderer` on WebGL 2. Making one changes nothing of the renderer; `observe` and the hooks do. */
export class WebGLBackend implements RendererBackend {
  readonly canvas: HTMLCanvasElement
  readonly sizesPoints = true
  readonly pass: FinalPass
  readonly depth: WebGLDepthCopy
  readonly resources: Resources
  readonly recorder: WebGLRecorder
  readonly #renderer: WebGLRenderer
  readonly #hooks: DrawHooks
  #observer: WebGLObserver | null = null

  constructor(renderer: WebGLRenderer) {
    checkRenderer(renderer)
    this.#renderer = renderer
    this.canvas = renderer.domElement
    this.depth = new WebGLDepthCopy(new GlState(renderer))
    this.pass = new FinalPass(new GlState(renderer), this.depth.slots)
    this.resources = webGLResources(renderer, () => this.#observer?.allocations ?? null)
    this.#hooks = new DrawHooks(renderer)
    this.recorder = new WebGLRecorder(renderer, this.#hooks, this.pass)
  }

  get pixelRatio(): number {
    return this.#renderer.getPixelRatio()
  }

  get status(): RendererBackend['status'] {
    if (!this.#observer?.hasContext) return 'lost'
    return this.#renderer.xr?.isPresenting ? 'xr' : 'ready'
  }

  observe(events: RenderEvents): Observer {
    const { pass, depth, recorder } = this
    this.#observer = new WebGLObserver(this.#renderer, { pass, depth, recorder, hooks: this.#hooks }, events)
    return this.#observer
  }

  onDraw(hook: DrawHook): () => void {
    return this.#hooks.onDraw(hook)
  }

  onSample(hook: (texture: Texture) => void): () => void {
    return this.#hooks.onSample(hook)
  }

  async loadProbe(): Promise<PixelProbe> {
    const { webGLProbe } = await import('./pick/probe.ts')
    return webGLProbe(this.#renderer, this)
  }

  hasOutputPass(): boolean {
    return this.#observer?.hasOutputPass ?? false
  }

  async loadDebugging(): Promise<Debugging> {
    const { webGLDebugging } = await import('./debugging.ts')
    return webGLDebugging(this.#renderer, this, this.#hooks)
  }

  workDone(): Promise<void> {
    return glWorkDone(this.#renderer.getContext() as WebGL2RenderingContext)
  }
}
