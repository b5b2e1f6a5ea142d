import { Kind } from '../../../engine/profiling/scope-ring.ts'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import { realNow } from '../../../engine/time/real-time.ts'
import type { RenderEvents } from '../backend.ts'

type Call = (...args: unknown[]) => unknown

const TEXTURE_UPLOADS = ['tex', 'compressedTex'].flatMap((start) =>
  ['Image2D', 'SubImage2D', 'Image3D', 'SubImage3D'].map((end) => start + end),
)

/** The size of the pixels among an upload's arguments, or 0 if it only sets storage aside. */
function pixelBytes(args: unknown[]): number {
  const source = args.findLast((arg) => typeof arg === 'object') as Record<string, number> | null | undefined
  if (ArrayBuffer.isView(source)) return source.byteLength
  return source ? 4 * (source.videoWidth ?? source.width) * (source.videoHeight ?? source.height) || 0 : 0
}

function bufferBytes(data: unknown, offset: unknown, length: unknown): number {
  if (typeof data === 'number') return data
  const { byteLength = 0, BYTES_PER_ELEMENT = 1 } = (data ?? {}) as Partial<Float32Array>
  return length ? Number(length) * BYTES_PER_ELEMENT : byteLength - Number(offset ?? 0) * BYTES_PER_ELEMENT
}

function shaderName(source: string): string {
  const defined = (key: string): string | undefined =>
    new RegExp(`#define ${key} +(\\S.*)`).exec(source.slice(0, 4000))?.[1]
  return `compile ${defined('SHADER_NAME') ?? defined('SHADER_TYPE') ?? 'shader'}`
}

/** Times the GL calls that are known to stall a frame: shader compiles, and texture and buffer uploads. Returns the undo. */
export function watchStalls(gl: WebGL2RenderingContext, events: RenderEvents, muted: () => boolean): () => void {
  const undos: (() => void)[] = []
  const watch = (method: string, note: (startMs: number, args: unknown[]) => void): void => {
    const undo = wrapMethod(gl as unknown as Record<string, Call>, method, (original) => (...args) => {
      if (muted()) return original(...args)
      const startMs = realNow()
      const result = original(...args)
      note(startMs, args)
      return result
    })
    undos.push(undo)
  }

  for (const method of TEXTURE_UPLOADS) {
    watch(method, (startMs, args) => {
      const bytes = pixelBytes(args)
      if (bytes > 0) events.stalled('texture upload', Kind.texture, startMs, 1, bytes)
    })
  }
  const upload = (startMs: number, bytes: number): void =>
    events.stalled('buffer upload', Kind.buffer, startMs, 1, bytes)
  watch('bufferData', (startMs, [, data, , offset, length]) => upload(startMs, bufferBytes(data, offset, length)))
  watch('bufferSubData', (startMs, [, , data, offset, length]) => upload(startMs, bufferBytes(data, offset, length)))

  const names = new WeakMap<object, string>()
  const nameOf = (object: unknown): string => names.get(object as object) ?? 'compile shader'
  watch('shaderSource', (_, [shader, source]) => names.set(shader as object, shaderName(String(source))))
  watch('attachShader', (_, [program, shader]) => names.set(program as object, nameOf(shader)))
  watch('linkProgram', (startMs, [program]) => events.stalled(nameOf(program), Kind.compile, startMs, 1, 0))
  // A link returns at once. The wait for it falls on the first call that asks about the program.
  for (const method of ['getProgramInfoLog', 'getProgramParameter'])
    watch(method, (startMs, [program]) => events.stalled(nameOf(program), Kind.compile, startMs, 0, 0))

  return () => {
    for (const undo of undos) undo()
  }
}
