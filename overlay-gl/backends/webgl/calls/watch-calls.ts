import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { realNow } from '../../../../engine/time/real-time.ts'
import type { Methods } from '../../replay/recording.ts'

/** Hears of a GL call that began at `startMs` and has just returned. */
export type CallNote = (args: unknown[], startMs: number) => void
/** A note for each method of the context that is of interest. */
export type CallNotes = Record<string, CallNote>

/** Wraps each method that any of the watchers has a note for, once. Returns the undo. */
export function watchCalls(gl: WebGL2RenderingContext, watchers: CallNotes[]): () => void {
  const methods = new Set(watchers.flatMap((notes) => Object.keys(notes)))
  const undos = [...methods].map((method) => {
    const notes = watchers.flatMap((watcher) => watcher[method] ?? [])
    return wrapMethod(gl as unknown as Methods, method, (original) => (...args) => {
      const startMs = realNow()
      const result = original(...args)
      for (let i = 0; i < notes.length; i++) notes[i](args, startMs)
      return result
    })
  })
  return () => {
    for (const undo of undos) undo()
  }
}

/** The bytes that `bufferData` or `bufferSubData` was given. */
export function bufferBytes(data: unknown, offset: unknown, length: unknown): number {
  if (typeof data === 'number') return data
  const { byteLength = 0, BYTES_PER_ELEMENT = 1 } = (data ?? {}) as Partial<Float32Array>
  return length ? Number(length) * BYTES_PER_ELEMENT : byteLength - Number(offset ?? 0) * BYTES_PER_ELEMENT
}

/** The width and height of an image, a canvas, a video or one of its frames. */
export function sourceSize(source: unknown): [number, number] {
  const size = source as Record<string, number>
  return [
    size.videoWidth ?? size.naturalWidth ?? size.displayWidth ?? size.width,
    size.videoHeight ?? size.naturalHeight ?? size.displayHeight ?? size.height,
  ]
}
