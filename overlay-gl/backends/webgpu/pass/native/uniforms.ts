import type { Gpu } from './gpu.ts'

/** A uniform buffer of floats. Fill `floats`, and then call `send`. */
export class Uniforms {
  readonly floats: Float32Array<ArrayBuffer>
  readonly buffer: GPUBuffer
  readonly #sent: Float32Array
  readonly #queue: GPUQueue

  constructor(gpu: Gpu, count: number) {
    this.floats = new Float32Array(count)
    this.#sent = new Float32Array(count)
    this.buffer = gpu.buffer(this.floats.byteLength, GPUBufferUsage.UNIFORM)
    this.#queue = gpu.device.queue
  }

  /** Sets four floats, from `at` on. */
  set(at: number, x: number, y: number, z: number, w: number): void {
    const { floats } = this
    floats[at] = x
    floats[at + 1] = y
    floats[at + 2] = z
    floats[at + 3] = w
  }

  /** Comparing is cheaper than a needless write. */
  send(): void {
    const { floats } = this
    let same = 0
    while (same < floats.length && floats[same] === this.#sent[same]) same++
    if (same === floats.length) return
    this.#sent.set(floats)
    this.#queue.writeBuffer(this.buffer, 0, floats)
  }
}
