/** The passes that one reading can hold. */
const MAX_STAMPED_PASSES = 256
const STAMP_BYTES = 8
const PAIR_BYTES = 2 * STAMP_BYTES
const HALF_BYTES = MAX_STAMPED_PASSES * PAIR_BYTES

/** The times of some passes, on their way from the GPU. */
export class Reading {
  readonly buffer: GPUBuffer
  /** Where each pass's start and end are in the buffer. A start of -1 is the end of the pass before. */
  readonly starts: number[] = []
  readonly ends: number[] = []

  constructor(device: GPUDevice) {
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ
    this.buffer = device.createBuffer({ label: 'wirehud times', size: 2 * HALF_BYTES, usage })
  }

  get ready(): boolean {
    return this.buffer.mapState === 'mapped'
  }

  /**
   * Gives the milliseconds of each pass, once. A tiled GPU starts a pass while it shades the one before, so a pass counts
   * from the end of that one.
   */
  take(each: (pass: number, ms: number) => void): void {
    const times = new BigUint64Array(this.buffer.getMappedRange())
    let lastEnd = 0n
    for (let i = 0; i < this.ends.length; i++) {
      const own = this.starts[i] < 0 ? lastEnd : times[this.starts[i]]
      const start = own > lastEnd ? own : lastEnd
      const end = times[this.ends[i]]
      // A pass that never ran has no times.
      each(i, start > 0n && end > start ? Number(end - start) / 1e6 : 0)
      if (end > lastEnd) lastEnd = end
    }
    this.buffer.unmap()
  }
}

/**
 * Timestamps at the start and the end of passes. A pass can write to one query set only, so those of a pass that another
 * tool is timing are copied from that tool's set. Ours lie in the first half of the results, and the copies in the second.
 */
export class Timestamps {
  readonly #device: GPUDevice
  readonly #querySet: GPUQuerySet
  readonly #results: GPUBuffer
  /** Queries can be resolved only to every 256th byte, so copies pass through here. */
  readonly #scratch: GPUBuffer
  #own = 0
  #copied = 0

  constructor(device: GPUDevice) {
    const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST
    this.#device = device
    this.#querySet = device.createQuerySet({ label: 'wirehud', type: 'timestamp', count: 2 * MAX_STAMPED_PASSES })
    this.#results = device.createBuffer({ label: 'wirehud timestamps', size: 2 * HALF_BYTES, usage })
    this.#scratch = device.createBuffer({ label: 'wirehud timestamps', size: PAIR_BYTES, usage })
  }

  /** Whether a frame should start with an empty set. */
  get crowded(): boolean {
    return this.#own + this.#copied > MAX_STAMPED_PASSES / 4
  }

  /** Whether the next pass takes the last place. All later ones take that too, and so overwrite it. */
  get full(): boolean {
    return this.#own + this.#copied >= MAX_STAMPED_PASSES - 1
  }

  restart(): void {
    this.#own = 0
    this.#copied = 0
  }

  /** The `timestampWrites` for a pass. Its indices are also the places of its times in a reading. */
  next(): Required<GPURenderPassTimestampWrites> {
    const start = 2 * this.#own
    if (!this.full) this.#own++
    return { querySet: this.#querySet, beginningOfPassWriteIndex: start, endOfPassWriteIndex: start + 1 }
  }

  /** Copies the `count` queries up to `last` of a pass that has ended in `encoder`. Returns the place of `last`. */
  copy(encoder: GPUCommandEncoder, querySet: GPUQuerySet, last: number, count: 1 | 2): number {
    const place = 2 * (MAX_STAMPED_PASSES + this.#copied) + 1
    if (!this.full) this.#copied++
    encoder.resolveQuerySet(querySet, last + 1 - count, count, this.#scratch, 0)
    encoder.copyBufferToBuffer(this.#scratch, 0, this.#results, (place + 1 - count) * STAMP_BYTES, count * STAMP_BYTES)
    return place
  }

  /** Sends for the times since `restart`. Call it once their passes have been submitted. It resolves also on a lost device. */
  async read({ buffer }: Reading): Promise<void> {
    const encoder = this.#device.createCommandEncoder()
    const pairs = this.#own + Number(this.full)
    if (pairs > 0) encoder.resolveQuerySet(this.#querySet, 0, 2 * pairs, this.#results, 0)
    encoder.copyBufferToBuffer(this.#results, 0, buffer, 0, 2 * HALF_BYTES)
    this.#device.queue.submit([encoder.finish()])
    await buffer.mapAsync(GPUMapMode.READ).catch(() => {})
  }

  destroy(): void {
    this.#querySet.destroy()
    this.#results.destroy()
    this.#scratch.destroy()
  }
}
