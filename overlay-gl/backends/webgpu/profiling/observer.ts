import type { GpuTiming } from '../../../../engine/profiling/frame-data.ts'
import type { Observer, RenderEvents } from '../../backend.ts'
import { WebGLTimer } from '../../webgl/gpu-timer.ts'
import type { Parts } from '../renderer/parts.ts'
import { AwaitedCalls } from './awaited-calls.ts'
import { watchBundles } from './bundles.ts'
import { DrawCounter } from './draw-counter.ts'
import { WebGPUTimer } from './gpu-timer.ts'
import { RenderCalls } from './render-calls.ts'
import { watchStalls } from './stalls.ts'

const CANNOT_RESTORE = 'WebGPURenderer cannot restore it. Reload the page, or attach to a new renderer'

/** Wraps a renderer's methods, and turns their calls into `RenderEvents`. */
export class WebGPUObserver implements Observer {
  readonly counts: DrawCounter
  readonly timer: WebGPUTimer | WebGLTimer
  hasDevice = true
  readonly #parts: Parts
  readonly #events: RenderEvents
  readonly #awaited = new AwaitedCalls()
  readonly #undos: (() => void)[]

  /** `release` frees what the other parts hold. It is called once, on a lost device or on `dispose`. */
  constructor(parts: Parts, events: RenderEvents, release: () => void) {
    const { renderer, hooks } = parts
    const { backend } = renderer
    const onTiming = (timing: GpuTiming): void => events.gpuTimed(timing)
    this.#parts = parts
    this.#events = events
    this.counts = new DrawCounter(parts)
    this.timer = backend.isWebGPUBackend
      ? new WebGPUTimer(backend.device, parts, onTiming)
      : new WebGLTimer(backend.gl, onTiming)
    this.#undos = [
      ...this.counts.wrap(),
      () => this.timer.dispose(),
      ...(backend.isWebGPUBackend ? watchBundles(parts, backend, this.counts) : []),
      hooks.wrap(),
      ...new RenderCalls(parts, events, this.#leaveOut).wrap(),
      ...this.#awaited.wrap(renderer),
      ...watchStalls(parts, events),
      watchForLoss(parts, this.#lost),
      release,
    ]
  }

  get awaiting(): boolean {
    return this.#awaited.pending
  }

  get idleRequest(): number {
    const animation = this.#parts.renderer._animation
    return (animation._animationLoop === null && animation._requestId) || 0
  }

  dispose(): void {
    this.hasDevice = false
    // Wrappers come off in the opposite order to that in which they went on.
    for (const undo of this.#undos.splice(0).toReversed()) undo()
  }

  readonly #leaveOut = <Result>(work: () => Result): Result => {
    this.timer.suspend()
    return this.counts.without(() => this.#parts.hooks.without(work))
  }

  readonly #lost = (text: string): void => {
    this.dispose()
    this.#events.contextLost()
    this.#events.failed(new Error(`${text}, and ${CANNOT_RESTORE}`))
  }
}

/** The device's promise keeps this function's variables for good. So it is no method, and its undo drops `onLoss`. */
function watchForLoss({ renderer: { backend }, canvas }: Parts, onLoss: (text: string) => void): () => void {
  let lost: typeof onLoss | null = onLoss
  const contextLost = (): void => lost?.('the WebGL context was lost')
  // three's own `onDeviceLost` does not hear of `device.destroy()`.
  if (backend.isWebGPUBackend)
    void backend.device.lost.then(({ reason, message }) =>
      lost?.(`the WebGPU device was ${reason === 'destroyed' ? 'destroyed' : `lost (${message})`}`),
    )
  else if (backend.gl.isContextLost()) queueMicrotask(contextLost)
  canvas.addEventListener('webglcontextlost', contextLost)
  return () => {
    lost = null
    canvas.removeEventListener('webglcontextlost', contextLost)
  }
}
