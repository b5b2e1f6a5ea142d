// What one frame changed in an array of numbers, as runs of the values that they had before.

/** About what the browser spends on a patch beside its numbers. */
const PATCH_BYTES = 400
/** Changed numbers with up to this many others between them are kept as one run, which is smaller than two. */
const MAX_GAP = 1
/** Small patches share blocks of memory, since each allocation is slow. */
const BLOCK_BYTES = 2 ** 20

type Numbers = Float64Array | Int32Array | Uint32Array

/** Numbers whose changes a journal keeps. Write them only through it. */
export class KeptArray<Values extends Numbers = Numbers> {
  values: Values

  constructor(values: Values) {
    this.values = values
  }

  /** Makes it at least this long, and fills the new part with zeros. */
  reserve(length: number): void {
    if (length > this.values.length) this.values = grown(this.values, length)
  }
}

function arrayLike<Values extends Numbers>(model: Values, length: number): Values {
  return new (model.constructor as new (length: number) => Values)(length)
}

function grown<Values extends Numbers>(values: Values, length: number): Values {
  const longer = arrayLike(values, Math.max(length, Math.ceil(values.length * 1.5)))
  longer.set(values)
  return longer
}

class Patch {
  readonly #array: KeptArray
  /** The start and the length of each run. */
  readonly #runs: Uint32Array
  readonly #others: Numbers

  constructor(array: KeptArray, runs: Uint32Array, others: Numbers) {
    this.#array = array
    this.#runs = runs
    this.#others = others
  }

  get bytes(): number {
    return PATCH_BYTES + this.#runs.byteLength + this.#others.byteLength
  }

  swap(backwards: boolean): void {
    const { values } = this.#array
    const runs = this.#runs
    const others = this.#others
    let done = 0
    for (let n = 0; n < runs.length; n += 2) {
      const run = backwards ? runs.length - 2 - n : n
      const start = runs[run]
      const length = runs[run + 1]
      const from = backwards ? others.length - done - length : done
      for (let i = 0; i < length; i++) {
        const value = values[start + i]
        values[start + i] = others[from + i]
        others[from + i] = value
      }
      done += length
    }
  }
}

/** Hands out the storage of patches. A block is freed once all its patches have been dropped. */
export class Blocks {
  #block = new ArrayBuffer(0)
  #used = 0

  allocate<Values extends Numbers>(model: Values, length: number): Values {
    const bytes = Math.ceil((length * model.BYTES_PER_ELEMENT) / 8) * 8
    if (bytes > BLOCK_BYTES / 8) return arrayLike(model, length)
    if (this.#used + bytes > this.#block.byteLength) {
      this.#block = new ArrayBuffer(BLOCK_BYTES)
      this.#used = 0
    }
    this.#used += bytes
    const Kind = model.constructor as new (buffer: ArrayBuffer, offset: number, length: number) => Values
    return new Kind(this.#block, this.#used - bytes, length)
  }
}

/** Gathers one patch after another, in storage that it keeps. */
export class PatchWriter {
  #runs = new Uint32Array(16)
  #runsUsed = 0
  #others = new Float64Array(16)
  #othersUsed = 0
  #runEnd = 0

  /** Keeps the numbers from `index` up to `end` as they are before a write. */
  note(values: Numbers, index: number, end: number): void {
    if (this.#runsUsed === 0 || index < this.#runEnd || index > this.#runEnd + MAX_GAP) {
      if (this.#runsUsed === this.#runs.length) this.#runs = grown(this.#runs, 2 * this.#runsUsed)
      this.#runs[this.#runsUsed++] = index
      this.#runs[this.#runsUsed++] = 0
      this.#runEnd = index
    }
    const needed = this.#othersUsed + end - this.#runEnd
    if (needed > this.#others.length) this.#others = grown(this.#others, needed)
    const others = this.#others
    for (let i = this.#runEnd; i < end; i++) others[needed - end + i] = values[i]
    this.#othersUsed = needed
    this.#runs[this.#runsUsed - 1] += end - this.#runEnd
    this.#runEnd = end
  }

  take(array: KeptArray, blocks: Blocks): Patch {
    const runs = blocks.allocate(this.#runs, this.#runsUsed)
    const others = blocks.allocate(array.values, this.#othersUsed)
    runs.set(this.#runs.subarray(0, this.#runsUsed))
    others.set(this.#others.subarray(0, this.#othersUsed))
    this.#runsUsed = 0
    this.#othersUsed = 0
    return new Patch(array, runs, others)
  }
}
