import { type DirectionalLight, type Light, Vector4, type WebGLRenderer } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { Workload, WorkloadEvents, WorkloadWatch } from '../../workload.ts'
import { bufferBytes, type CallNotes, sourceSize, watchCalls } from '../calls/watch-calls.ts'
import { isUploaded } from '../memory/uncounted.ts'
import { textureDigest } from './texture-digest.ts'

/** For each call that uploads texels, where its arguments give the size of the region. */
const REGIONS = {
  texImage2D: [3, 5],
  texSubImage2D: [4, 6],
  texImage3D: [3, 6],
  texSubImage3D: [5, 8],
  compressedTexImage2D: [3, 5],
  compressedTexSubImage2D: [4, 6],
  compressedTexImage3D: [3, 6],
  compressedTexSubImage3D: [5, 8],
}

function texelBytes(args: unknown[], [from, to]: number[]): number {
  const source = args.findLast((arg) => typeof arg === 'object')
  if (!source || 'videoWidth' in source || 'displayWidth' in source) return 0
  if (!ArrayBuffer.isView(source)) {
    const [width, height] = sourceSize(source)
    return 4 * width * height || 0
  }
  // An update range is given the whole array, and takes four channels for each texel of its region.
  const texels = (args.slice(from, to) as number[]).reduce((product, side) => product * side)
  return Math.min(source.byteLength, 4 * texels * (source as Uint8Array).BYTES_PER_ELEMENT)
}

function notesFor(events: WorkloadEvents): CallNotes {
  const buffer = (data: unknown, offset: unknown, length: unknown, allocates: boolean): void => {
    if (ArrayBuffer.isView(data)) events.bufferUploaded(data, bufferBytes(data, offset, length), allocates)
  }
  const notes: CallNotes = {
    bufferData: ([, data, , offset, length]) => buffer(data, offset, length, true),
    bufferSubData: ([, , data, offset, length]) => buffer(data, offset, length, false),
    linkProgram: () => events.compiled(),
  }
  for (const [method, region] of Object.entries(REGIONS))
    notes[method] = (args) => events.textureUploaded(texelBytes(args, region))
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

export function webGLWorkload(renderer: WebGLRenderer): Workload {
  return {
    watch: (events) => watch(renderer, events),
    hasBuffers: isUploaded,
    digest: (texture, width, firstRow, rows) => textureDigest(renderer, texture, width, firstRow, rows),
  }
}
