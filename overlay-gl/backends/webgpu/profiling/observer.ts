import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { DrawCounts, GpuTimer, Observer, RenderEvents } from '../../backend.ts'
import type { NodeRenderer } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import { RenderCalls } from './render-calls.ts'

/** Running totals of `renderer.info`, which three resets in each of its own animation frames. */
class DrawCounter implements DrawCounts {
  readonly dispose: () => void
  readonly #info: NodeRenderer['info']
  #calls = 0
  #triangles = 0

  constructor(info: NodeRenderer['info']) {
    this.#info = info
    this.dispose = wrapMethod(info, 'reset', (reset) => () => {
      this.#calls += info.render.drawCalls
      this.#triangles += info.render.triangles
      reset()
    })
  }

  get calls(): number {
    return this.#calls + this.#info.render.drawCalls
  }

  get triangles(): number {
    return this.#triangles + this.#info.render.triangles
  }

  restart(): void {
    this.#calls = -this.#info.render.drawCalls
    this.#triangles = -this.#info.render.triangles
  }
}

const nothing = (): void => {}

/** Wraps a renderer's methods, and turns their calls into `RenderEvents`. */
export class WebGPUObserver implements Observer {
  readonly counts: DrawCounter
  // SCAFFOLD: no timer yet.
  readonly timer: GpuTimer = {
    problem: 'no timer',
    beginFrame: nothing,
    charge: nothing,
    suspend: nothing,
    endFrame: nothing,
    abandonFrame: nothing,
    poll: nothing,
  }
  hasDevice = true
  readonly #undos: (() => void)[]

  /** `release` frees what the other parts hold. It is called once, on a lost device or on `dispose`. */
  constructor(parts: Parts, events: RenderEvents, release: () => void) {
    this.counts = new DrawCounter(parts.renderer.info)
    this.#undos = [release, this.counts.dispose, parts.hooks.wrap(), new RenderCalls(parts, events).wrap()]
  }

  dispose(): void {
    this.hasDevice = false
    for (const undo of this.#undos.splice(0)) undo()
  }
}

export async function workDone({ backend }: NodeRenderer): Promise<void> {
  // SCAFFOLD: the fallback needs a fence.
  if (backend.isWebGPUBackend) await backend.device.queue.onSubmittedWorkDone()
}
