import { type Bytes, ByteWriter, textOf } from '../../engine/base/bytes.ts'
import { checkLimit } from './tape-limits.ts'

export const tapeWriter = (): ByteWriter => new ByteWriter((length) => checkLimit('bytes when unpacked', length))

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
