// One copy of a state, and for each frame only what that frame changed. A change holds the value that the state does not
// have, so swapping the two undoes it, and swapping them again redoes it.

/** About what the browser spends on a change beside its numbers. */
const PATCH_BYTES = 400
const PROPERTY_BYTES = 64
/** Changed numbers with up to this many others between them are kept as one run, which is smaller than two. */
const MAX_GAP = 1
/** Small patches share blocks of memory, since each allocation is slow. */
const BLOCK_BYTES = 2 ** 20

type Numbers = Float64Array | Int32Array | Uint32Array

interface Change {
  swap(backwards: boolean): void
}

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

class Patch implements Change {
  readonly #array: KeptArray
  /** The start and the length of each run. */
  readonly #runs: Uint32Array
  readonly #others: Numbers

  constructor(array: KeptArray, runs: Uint32Array, others: Numbers) {
    this.#array = array
    this.#runs = runs
    this.#others = others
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

class PropertyChange<Holder> implements Change {
  readonly #holder: Holder
  readonly #key: keyof Holder
  #other: Holder[keyof Holder]

  constructor(holder: Holder, key: keyof Holder) {
    this.#holder = holder
    this.#key = key
    this.#other = holder[key]
  }

  swap(): void {
    const value = this.#holder[this.#key]
    this.#holder[this.#key] = this.#other
    this.#other = value
  }
}

/** The changes of each frame. Frame 0 is the oldest. To add a frame, call `begin`, write, and call `end`. */
export class Journal {
  /** What the changes take in memory. */
  bytes = 0
  readonly #frames: { changes: Change[]; bytes: number }[] = []
  /** The frame that the state is at. */
  #at = -1
  #open = { changes: [] as Change[], bytes: 0 }
  /** The patch that is being gathered. */
  #array: KeptArray | null = null
  #runs = new Uint32Array(256)
  #runsUsed = 0
  #others = new Float64Array(256)
  #othersUsed = 0
  #runEnd = 0
  #block = new ArrayBuffer(0)
  #blockUsed = 0

  begin(): void {
    this.moveTo(this.#frames.length - 1)
    this.#open = { changes: [], bytes: 0 }
  }

  write(array: KeptArray, index: number, value: number): void {
    const { values } = array
    if (Object.is(values[index], value)) return
    this.#note(array, index, index + 1)
    values[index] = value
  }

  /** Writes the first `length` of `numbers` from `start` on. It keeps one run, from the first that differs to the last. */
  writeAll(array: KeptArray<Float64Array>, start: number, numbers: Float64Array, length: number): void {
    const { values } = array
    let first = 0
    let end = length
    while (first < end && Object.is(values[start + first], numbers[first])) first++
    while (end > first && Object.is(values[start + end - 1], numbers[end - 1])) end--
    if (first < end) this.#note(array, start + first, start + end)
    for (let i = first; i < end; i++) values[start + i] = numbers[i]
  }

  /** Makes the first `length` words those of `source`. */
  copy(array: KeptArray<Uint32Array>, source: Uint32Array, length: number): void {
    array.reserve(length)
    const { values } = array
    for (let i = 0; i < length; i++) if (values[i] !== source[i]) this.write(array, i, source[i])
  }

  /** Sets a property. `bytes` is the size of the value, which must not be changed later. */
  set<Holder, Key extends keyof Holder>(holder: Holder, key: Key, value: Holder[Key], bytes = 0): void {
    if (Object.is(holder[key], value)) return
    this.#open.changes.push(new PropertyChange(holder, key))
    this.#open.bytes += PROPERTY_BYTES + bytes
    holder[key] = value
  }

  /** Returns whether the frame changed anything. */
  end(): boolean {
    this.#closePatch()
    this.#frames.push(this.#open)
    this.bytes += this.#open.bytes
    this.#at++
    return this.#open.changes.length > 0
  }

  moveTo(frame: number): void {
    while (this.#at > frame) {
      const { changes } = this.#frames[this.#at]
      for (let i = changes.length - 1; i >= 0; i--) changes[i].swap(true)
      this.#at--
    }
    while (this.#at < frame) {
      this.#at++
      for (const change of this.#frames[this.#at].changes) change.swap(false)
    }
  }

  /** There must be a later one. */
  dropOldest(): void {
    if (this.#at === 0) this.moveTo(1)
    const [oldest, next] = this.#frames
    this.bytes -= oldest.bytes + next.bytes
    this.#frames.shift()
    this.#frames[0] = { changes: [], bytes: 0 }
    this.#at--
  }

  dropAfter(frame: number): void {
    this.moveTo(frame)
    for (const { bytes } of this.#frames.splice(frame + 1)) this.bytes -= bytes
  }

  /** Keeps the numbers from `index` up to `end` as they are before a write. */
  #note(array: KeptArray, index: number, end: number): void {
    // The oldest frame is never undone.
    if (this.#at < 0) return
    if (array !== this.#array) {
      this.#closePatch()
      this.#array = array
    }
    if (this.#runsUsed === 0 || index < this.#runEnd || index > this.#runEnd + MAX_GAP) {
      if (this.#runsUsed === this.#runs.length) this.#runs = grown(this.#runs, 2 * this.#runsUsed)
      this.#runs[this.#runsUsed++] = index
      this.#runs[this.#runsUsed++] = 0
      this.#runEnd = index
    }
    const needed = this.#othersUsed + end - this.#runEnd
    if (needed > this.#others.length) this.#others = grown(this.#others, needed)
    const others = this.#others
    const { values } = array
    for (let i = this.#runEnd; i < end; i++) others[needed - end + i] = values[i]
    this.#othersUsed = needed
    this.#runs[this.#runsUsed - 1] += end - this.#runEnd
    this.#runEnd = end
  }

  #allocate<Values extends Numbers>(model: Values, length: number): Values {
    const bytes = Math.ceil((length * model.BYTES_PER_ELEMENT) / 8) * 8
    if (bytes > BLOCK_BYTES / 8) return arrayLike(model, length)
    if (this.#blockUsed + bytes > this.#block.byteLength) {
      this.#block = new ArrayBuffer(BLOCK_BYTES)
      this.#blockUsed = 0
    }
    this.#blockUsed += bytes
    const Kind = model.constructor as new (buffer: ArrayBuffer, offset: number, length: number) => Values
    return new Kind(this.#block, this.#blockUsed - bytes, length)
  }

  #closePatch(): void {
    const array = this.#array
    if (!array) return
    const runs = this.#allocate(this.#runs, this.#runsUsed)
    const others = this.#allocate(array.values, this.#othersUsed)
    runs.set(this.#runs.subarray(0, this.#runsUsed))
    others.set(this.#others.subarray(0, this.#othersUsed))
    this.#open.changes.push(new Patch(array, runs, others))
    this.#open.bytes += PATCH_BYTES + runs.byteLength + others.byteLength
    this.#array = null
    this.#runsUsed = 0
    this.#othersUsed = 0
  }
}
