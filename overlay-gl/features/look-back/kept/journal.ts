// One copy of a state, and for each frame only what that frame changed. A change holds the value that the state does not
// have, so swapping the two undoes it, and swapping them again redoes it.
import { Blocks, type KeptArray, PatchWriter } from './patch.ts'

/** About what the browser spends on a change of a property. */
const PROPERTY_BYTES = 64

interface Change {
  swap(backwards: boolean): void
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
  /** The open frame's patches. */
  readonly #writers = new Map<KeptArray, PatchWriter>()
  readonly #spareWriters: PatchWriter[] = []
  readonly #blocks = new Blocks()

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
    // In reverse, so that in the next frame each array gets the writer that has grown to its size.
    for (const [array, writer] of [...this.#writers].reverse()) {
      const patch = writer.take(array, this.#blocks)
      this.#open.changes.push(patch)
      this.#open.bytes += patch.bytes
      this.#spareWriters.push(writer)
    }
    this.#writers.clear()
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

  /** The journal must have at least two frames. */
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

  #note(array: KeptArray, index: number, end: number): void {
    // The oldest frame is never undone.
    if (this.#at < 0) return
    let writer = this.#writers.get(array)
    if (!writer) {
      writer = this.#spareWriters.pop() ?? new PatchWriter()
      this.#writers.set(array, writer)
    }
    writer.note(array.values, index, end)
  }
}
