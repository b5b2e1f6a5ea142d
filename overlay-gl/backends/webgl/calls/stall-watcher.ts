import { Kind } from '../../../../engine/profiling/scope-ring.ts'
import type { RenderEvents } from '../../backend.ts'
import { bufferBytes, type CallNote, type CallNotes, sourceSize } from './watch-calls.ts'

const TEXTURE_UPLOADS = ['tex', 'compressedTex'].flatMap((start) =>
  ['Image2D', 'SubImage2D', 'Image3D', 'SubImage3D'].map((end) => start + end),
)

/** The size of the pixels among an upload's arguments, or 0 if it only sets storage aside. */
function pixelBytes(args: unknown[]): number {
  const source = args.findLast((arg) => typeof arg === 'object')
  if (!source) return 0
  if (ArrayBuffer.isView(source)) return source.byteLength
  const [width, height] = sourceSize(source)
  return 4 * width * height || 0
}

function shaderName(source: string): string {
  const defined = (key: string): string | undefined =>
    new RegExp(`#define ${key} +(\\S.*)`).exec(source.slice(0, 4000))?.[1]
  return `compile ${defined('SHADER_NAME') ?? defined('SHADER_TYPE') ?? 'shader'}`
}

/** Times the GL calls that are known to stall a frame: shader compiles, and texture and buffer uploads. */
export function stallNotes(events: RenderEvents, muted: () => boolean): CallNotes {
  const notes: CallNotes = {}
  const watch = (method: string, note: CallNote): void => {
    notes[method] = (args, startMs) => {
      if (!muted()) note(args, startMs)
    }
  }

  for (const method of TEXTURE_UPLOADS) {
    watch(method, (args, startMs) => {
      const bytes = pixelBytes(args)
      if (bytes > 0) events.stalled('texture upload', Kind.texture, startMs, 1, bytes)
    })
  }
  const upload = (startMs: number, bytes: number): void =>
    events.stalled('buffer upload', Kind.buffer, startMs, 1, bytes)
  watch('bufferData', ([, data, , offset, length], startMs) => upload(startMs, bufferBytes(data, offset, length)))
  watch('bufferSubData', ([, , data, offset, length], startMs) => upload(startMs, bufferBytes(data, offset, length)))

  const names = new WeakMap<object, string>()
  const nameOf = (object: unknown): string => names.get(object as object) ?? 'compile shader'
  watch('shaderSource', ([shader, source]) => names.set(shader as object, shaderName(String(source))))
  watch('attachShader', ([program, shader]) => names.set(program as object, nameOf(shader)))
  watch('linkProgram', ([program], startMs) => events.stalled(nameOf(program), Kind.compile, startMs, 1, 0))
  // A link returns at once. The wait for it falls on the first call that asks about the program.
  for (const method of ['getProgramInfoLog', 'getProgramParameter'])
    watch(method, ([program], startMs) => events.stalled(nameOf(program), Kind.compile, startMs, 0, 0))

  return notes
}
