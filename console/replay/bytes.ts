import { checkLimit } from './tape-limits.ts'

export type Bytes = Uint8Array<ArrayBuffer>

/** A shorter block is written again, since gzip makes little of it. */
const SHARED_BLOCK_BYTES = 256
/** How many characters are given to one call of `String.fromCharCode`. */
const PIECE = 8192

function textOf(codes: Uint8Array | Uint16Array): string {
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
    this.#makeRoom(block.length)
    this.#bytes.set(block, this.#length)
    this.#length += block.length
  }

  #makeRoom(more: number): void {
    const needed = this.#length + more
    if (needed <= this.#bytes.length) return
    checkLimit('bytes when unpacked', this.#length)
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
    const length = this.whole()
    if (length > this.left) throw new RangeError('a block is cut short')
    const block = this.#bytes.subarray(this.#at, this.#at + length)
    this.#at += length
    this.#blocks.push(block)
    return block
  }
}

// The page's hooks hold back what a `Response` or a `Blob` reads, so the streams are used directly.
async function transform(bytes: Bytes, through: CompressionStream | DecompressionStream): Promise<Bytes> {
  const FEED = 4096
  let fed = 0
  // A stream may unpack all that it is given at once, so it is given a little at a time.
  const source = new ReadableStream<Bytes>({
    pull(controller) {
      if (fed >= bytes.length) return controller.close()
      controller.enqueue(bytes.subarray(fed, fed + FEED))
      fed += FEED
    },
  })
  const chunks: Uint8Array[] = []
  let length = 0
  const keep = (chunk: Uint8Array): void => {
    length += chunk.length
    checkLimit('bytes when unpacked', length)
    chunks.push(chunk)
  }
  await source.pipeThrough<Bytes>(through).pipeTo(new WritableStream({ write: keep }))
  const all = new Uint8Array(length)
  let at = 0
  for (const chunk of chunks) {
    all.set(chunk, at)
    at += chunk.length
  }
  return all
}

/** Gzip, whose checksum finds damage, in base64. */
export async function packBytes(bytes: Bytes): Promise<string> {
  checkLimit('bytes when unpacked', bytes.length)
  return btoa(textOf(await transform(bytes, new CompressionStream('gzip'))))
}

export function unpackBytes(packed: string): Promise<Bytes> {
  const text = atob(packed)
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  return transform(bytes, new DecompressionStream('gzip'))
}
