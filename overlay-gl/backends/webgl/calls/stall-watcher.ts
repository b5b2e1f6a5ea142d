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

type Stalled = RenderEvents['stalled']

export function uploadNotes(stalled: Stalled): CallNotes {
  const upload = (startMs: number, bytes: number): void => stalled('buffer upload', Kind.buffer, startMs, 1, bytes)
  const notes: CallNotes = {
    bufferData: ([, data, , offset, length], startMs) => upload(startMs, bufferBytes(data, offset, length)),
    bufferSubData: ([, , data, offset, length], startMs) => upload(startMs, bufferBytes(data, offset, length)),
  }
  for (const method of TEXTURE_UPLOADS) {
    notes[method] = (args, startMs) => {
      const bytes = pixelBytes(args)
      if (bytes > 0) stalled('texture upload', Kind.texture, startMs, 1, bytes)
    }
  }
  return notes
}

/** Times the GL calls that are known to stall a frame: shader compiles, and texture and buffer uploads. */
export function stallNotes(events: RenderEvents, muted: () => boolean): CallNotes {
  const stalled: Stalled = (name, kind, startMs, count, bytes) => {
    if (!muted()) events.stalled(name, kind, startMs, count, bytes)
  }
  const names = new WeakMap<object, string>()
  const nameOf = (object: unknown): string => names.get(object as object) ?? 'compile shader'
  // A link returns at once. The wait for it falls on the first call that asks about the program.
  const waited: CallNote = ([program], startMs) => stalled(nameOf(program), Kind.compile, startMs, 0, 0)
  return {
    ...uploadNotes(stalled),
    shaderSource: ([shader, source]) => names.set(shader as object, shaderName(String(source))),
    attachShader: ([program, shader]) => names.set(program as object, nameOf(shader)),
    linkProgram: ([program], startMs) => stalled(nameOf(program), Kind.compile, startMs, 1, 0),
    getProgramInfoLog: waited,
    getProgramParameter: waited,
  }
}
