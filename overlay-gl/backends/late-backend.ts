import type { Texture } from 'three'
import type { OverlayPass } from '../paint/draw-list.ts'
import type { DrawHook, FrameRecorder, Observer, PixelProbe, RendererBackend, RenderEvents } from './backend.ts'
import type { Debugging } from './debugging.ts'

/** What sizes the overlay's canvas. */
interface Screen {
  readonly domElement: HTMLCanvasElement
  getPixelRatio(): number
}

const nothing = (): void => {}
const NO_PASS: OverlayPass = { paint: nothing, dropPicture: nothing, preserved: false, canRestore: false }
/** Nothing is measured before the backend is ready, so only these are called. */
const NO_OBSERVER = { timer: { poll: nothing }, counts: {} } as Observer

/** Stands in for a backend that loads on demand, and passes everything on to it once it is there. */
export class LateBackend implements RendererBackend {
  readonly canvas: HTMLCanvasElement
  startingUp = false
  readonly #screen: Screen
  readonly #loading: Promise<RendererBackend>
  readonly #giveUp: () => void
  readonly #earlyRecorder = {
    running: false,
    ignore: (work) => work(),
    loadPlayer: async () => (await this.#loading).recorder.loadPlayer(),
  } as FrameRecorder
  #real: RendererBackend | null = null
  #events: RenderEvents | null = null

  /** `giveUp` is called when the overlay is disposed of. */
  constructor(screen: Screen, loading: Promise<RendererBackend>, giveUp: () => void) {
    // An OffscreenCanvas is refused once the backend has loaded.
    this.canvas = 'toDataURL' in screen.domElement ? screen.domElement : document.createElement('canvas')
    this.#screen = screen
    this.#loading = loading
    this.#giveUp = giveUp
  }

  get pixelRatio(): number {
    return this.#screen.getPixelRatio()
  }

  get sizesPoints(): boolean {
    return this.#real?.sizesPoints ?? false
  }

  get status(): RendererBackend['status'] {
    return this.#real?.status ?? 'starting'
  }

  get pass(): OverlayPass {
    return this.#real?.pass ?? NO_PASS
  }

  get depth(): RendererBackend['depth'] {
    return this.#real!.depth
  }

  get resources(): RendererBackend['resources'] {
    const load = async (): Promise<void> => (await this.#loading).resources.load()
    return this.#real?.resources ?? ({ load } as RendererBackend['resources'])
  }

  get recorder(): FrameRecorder {
    return this.#real?.recorder ?? this.#earlyRecorder
  }

  /** The game has drawn a frame that the overlay cannot measure or paint. */
  frameMissed(): void {
    this.#events?.wantsRender()
  }

  get shaderTime(): RendererBackend['shaderTime'] {
    return this.#real?.shaderTime
  }

  get computes(): RendererBackend['computes'] {
    return this.#real?.computes
  }

  get started(): Promise<void> {
    return this.#loading.then(nothing, nothing)
  }

  observe(events: RenderEvents): Observer {
    this.#events = events
    let observer: Observer | null = null
    let disposed = false
    const start = (real: RendererBackend): void => {
      this.#real = real
      if (disposed) return
      observer = real.observe(events)
      events.started()
    }
    this.#loading.then(start).catch((error) => {
      if (!disposed) events.failed(error)
    })
    return {
      get counts() {
        return (observer ?? NO_OBSERVER).counts
      },
      get timer() {
        return (observer ?? NO_OBSERVER).timer
      },
      get awaiting() {
        return observer?.awaiting
      },
      get idleRequest() {
        return observer?.idleRequest
      },
      dispose: () => {
        disposed = true
        observer?.dispose()
        this.#giveUp()
      },
    }
  }

  onDraw(hook: DrawHook): () => void {
    return this.#real!.onDraw(hook)
  }

  onSample(hook: (texture: Texture) => void): () => void {
    return this.#real!.onSample(hook)
  }

  async workDone(): Promise<void> {
    await this.#real?.workDone()
  }

  async loadProbe(): Promise<PixelProbe> {
    return (await this.#loading).loadProbe()
  }

  async loadDebugging(): Promise<Debugging> {
    return (await this.#loading).loadDebugging()
  }
}
