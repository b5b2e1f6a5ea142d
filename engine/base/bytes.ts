export type Bytes = Uint8Array<ArrayBuffer>

/** A shorter block is written again, since gzip makes little of it. */
const SHARED_BLOCK_BYTES = 256
/** How many characters are given to one call of `String.fromCharCode`. */
const PIECE = 8192

export function textOf(codes: Uint8Array | Uint16Array): string {
  let text = ''
  for (let at = 0; at < codes.length; at += PIECE) {
    text += Reflect.apply(String.fromCharCode, null, codes.subarray(at, at + PIECE))
  }
  return text
}

export class ByteWriter {
  #bytes = new Uint8Array(64)
  #length = 0
  readonly #blocks: Uint8Array[] = []
  readonly #checkLength: ((length: number) => void) | undefined

  /** `checkLength` is called before it grows, and may throw. */
  constructor(checkLength?: (length: number) => void) {
    this.#checkLength = checkLength
  }

  get bytes(): Bytes {
    return this.#bytes.subarray(0, this.#length)
  }

  /** Seven bits a byte, the lowest first. */
  whole(value: number): void {
    this.#makeRoom(5)
    let rest = value
    for (; rest > 127; rest >>>= 7) this.#bytes[this.#length++] = 128 | (rest & 127)
    this.#bytes[this.#length++] = rest
  }

  /** As UTF-16 code units, since UTF-8 cannot hold half of a surrogate pair. */
  text(text: string): void {
    this.whole(text.length)
    for (let i = 0; i < text.length; i++) this.whole(text.charCodeAt(i))
  }

  /** A block that was written before becomes its number, since gzip looks only 32 kB back. */
  block(block: Uint8Array): void {
    const isSame = (other: Uint8Array): boolean =>
      other.length === block.length && other.every((byte, i) => byte === block[i])
    const earlier = block.length < SHARED_BLOCK_BYTES ? -1 : this.#blocks.findIndex(isSame)
    this.whole(earlier + 1)
    if (earlier >= 0) return
    this.#blocks.push(block)
    this.whole(block.length)
    this.raw(block)
  }

  /** With no length before it. */
  raw(bytes: Uint8Array): void {
    this.#makeRoom(bytes.length)
    this.#bytes.set(bytes, this.#length)
    this.#length += bytes.length
  }

  #makeRoom(more: number): void {
    const needed = this.#length + more
    if (needed <= this.#bytes.length) return
    this.#checkLength?.(this.#length)
    const larger = new Uint8Array(2 * needed)
    larger.set(this.#bytes)
    this.#bytes = larger
  }
}

/** Reads what a `ByteWriter` wrote, and throws at anything else. */
export class ByteReader {
  readonly #bytes: Uint8Array
  readonly #blocks: Uint8Array[] = []
  #at = 0

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes
  }

  get left(): number {
    return this.#bytes.length - this.#at
  }

  whole(most = 2 ** 31): number {
    let value = 0
    for (let scale = 1; scale < 2 ** 32 && this.left > 0; scale *= 128) {
      const byte = this.#bytes[this.#at++]
      value += (byte & 127) * scale
      if (value > most) break
      if (byte < 128) return value
    }
    throw new RangeError('a number is cut short or out of range')
  }

  text(): string {
    const codes = new Uint16Array(this.whole(this.left))
    for (let i = 0; i < codes.length; i++) codes[i] = this.whole(0xffff)
    return textOf(codes)
  }

  block(): Uint8Array {
    const earlier = this.whole(this.#blocks.length)
    if (earlier > 0) return this.#blocks[earlier - 1]
    const block = this.raw(this.whole())
    this.#blocks.push(block)
    return block
  }

  raw(length: number): Uint8Array {
    if (length > this.left) throw new RangeError('a block is cut short')
    this.#at += length
    return this.#bytes.subarray(this.#at - length, this.#at)
  }
}
