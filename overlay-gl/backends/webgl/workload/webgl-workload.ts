import { type DirectionalLight, type Light, type Texture, Vector4, type WebGLRenderer } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { textureDigest } from '../../digest.ts'
import type { Workload, WorkloadEvents, WorkloadWatch } from '../../workload.ts'
import { readTextureBytes } from '../calls/read-pixels.ts'
import { bufferBytes, type CallNotes, watchCalls } from '../calls/watch-calls.ts'
import { isUploaded } from '../memory/uncounted.ts'
import { glTexture } from '../pass/gl-state.ts'
import { textureUploadNotes } from './texture-uploads.ts'

function notesFor(events: WorkloadEvents): CallNotes {
  const buffer = (data: unknown, offset: unknown, length: unknown, allocates: boolean): void => {
    if (ArrayBuffer.isView(data)) events.bufferUploaded(data, bufferBytes(data, offset, length), allocates)
  }
  const notes: CallNotes = {
    bufferData: ([, data, , offset, length]) => buffer(data, offset, length, true),
    bufferSubData: ([, , data, offset, length]) => buffer(data, offset, length, false),
    ...textureUploadNotes((bytes) => events.textureUploaded(bytes)),
    linkProgram: () => events.compiled(),
  }
  for (const kind of ['Buffer', 'Texture', 'Renderbuffer', 'Program']) {
    notes[`create${kind}`] = () => events.counted(1)
    notes[`delete${kind}`] = () => events.counted(-1)
  }
  return notes
}

function watch(renderer: WebGLRenderer, events: WorkloadEvents): WorkloadWatch {
  let casting: readonly Light[] = []
  const undos = [
    watchCalls(renderer.getContext() as WebGL2RenderingContext, [notesFor(events)]),
    wrapMethod(renderer.shadowMap, 'render', (render) => (lights, scene, camera) => {
      const outer = casting
      casting = lights
      try {
        render(lights, scene, camera)
      } finally {
        casting = outer
      }
    }),
  ]
  return {
    shadowLight() {
      const target = renderer.getRenderTarget()
      return casting.find((light) => target && (light as DirectionalLight).shadow?.map === target) ?? null
    },
    viewport: () => renderer.getCurrentViewport(new Vector4()),
    stop() {
      for (const undo of undos.splice(0)) undo()
    },
  }
}

function readTexture(renderer: WebGLRenderer, texture: Texture, box: number[]): Uint8Array | null {
  const handle = glTexture(renderer, texture)
  return handle ? readTextureBytes(renderer.getContext() as WebGL2RenderingContext, handle, box) : null
}

export function webGLWorkload(renderer: WebGLRenderer): Workload {
  return {
    watch: (events) => watch(renderer, events),
    hasBuffers: isUploaded,
    digest: (texture, width, firstRow, rows) =>
      textureDigest(texture, firstRow, () => readTexture(renderer, texture, [0, firstRow, width, rows])),
  }
}
