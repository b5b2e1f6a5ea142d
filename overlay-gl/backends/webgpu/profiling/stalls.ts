import { givenName } from '../../../../engine/base/text.ts'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { Kind } from '../../../../engine/profiling/scope-ring.ts'
import { realNow } from '../../../../engine/time/real-time.ts'
import type { RenderEvents } from '../../backend.ts'
import { uploadNotes } from '../../webgl/calls/stall-watcher.ts'
import { bufferBytes, watchCalls } from '../../webgl/calls/watch-calls.ts'
import type { Parts } from '../renderer/parts.ts'

type Stalled = RenderEvents['stalled']
type Undo = () => void

function timed<Result>(work: () => Result, note: (startMs: number) => void): Result {
  const startMs = realNow()
  const result = work()
  note(startMs)
  return result
}

/** Most of a compile on this renderer is three's writing of the shader, so that is timed with it. */
function watchCompiles({ renderer: { backend } }: Parts, stalled: Stalled): Undo[] {
  /** three makes the programs and the pipeline straight after the shader. */
  let name = 'compile shader'
  const compiled = (count: number) => (startMs: number) => stalled(name, Kind.compile, startMs, count, 0)
  return [
    wrapMethod(backend, 'createNodeBuilder', (create) => (object, renderer) => {
      const builder = create(object, renderer)
      wrapMethod(builder, 'build', (build) => () => {
        const { material } = builder
        const source = material ? givenName(material) || material.type : givenName(builder.compute ?? object)
        return timed(build, (startMs) => {
          name = `compile ${source || 'compute'}`
          compiled(0)(startMs)
        })
      })
      return builder
    }),
    wrapMethod(backend, 'createProgram', (create) => (program) => timed(() => create(program), compiled(0))),
    wrapMethod(backend, 'createRenderPipeline', (create) => (renderObject, promises) => {
      name = `compile ${givenName(renderObject.material) || renderObject.material.type}`
      timed(() => create(renderObject, promises), compiled(1))
    }),
    wrapMethod(backend, 'createComputePipeline', (create) => (...args) => {
      timed(() => create(...args), compiled(1))
    }),
  ]
}

function extentOf(size: GPUExtent3DDict | Iterable<number>): number[] {
  const [width = 1, height = 1, depth = 1] = 'width' in size ? [size.width, size.height, size.depthOrArrayLayers] : size
  return [width, height, depth]
}

/** Uniforms are written for each object in each frame, and are no upload. */
const holdsUniforms = ({ usage }: GPUBuffer): boolean => (usage & GPUBufferUsage.UNIFORM) !== 0

function watchDeviceUploads(device: GPUDevice, stalled: Stalled): Undo[] {
  const { queue } = device
  const buffer = (bytes: number) => (startMs: number) => stalled('buffer upload', Kind.buffer, startMs, 1, bytes)
  const texture = (bytes: number) => (startMs: number) => stalled('texture upload', Kind.texture, startMs, 1, bytes)
  return [
    wrapMethod(device, 'createBuffer', (create) => (descriptor) => {
      const startMs = realNow()
      const made = create(descriptor)
      if (!descriptor.mappedAtCreation || holdsUniforms(made)) return made
      const unwrap = wrapMethod(made, 'unmap', (unmap) => () => {
        unwrap()
        unmap()
        buffer(made.size)(startMs)
      })
      return made
    }),
    wrapMethod(queue, 'writeBuffer', (write) => (to, at, data, offset, length) => {
      if (holdsUniforms(to)) return write(to, at, data, offset, length)
      return timed(() => write(to, at, data, offset, length), buffer(bufferBytes(data, offset, length)))
    }),
    wrapMethod(queue, 'writeTexture', (write) => (to, data, layout, size) => {
      // One array may hold all the layers of a texture, each of which is written by itself.
      const extent = extentOf(size)
      const [, height, depth] = extent
      const bytes = Math.min(data.byteLength, (layout.bytesPerRow ?? Infinity) * height * depth)
      return timed(() => write(to, data, layout, extent), texture(bytes))
    }),
    wrapMethod(queue, 'copyExternalImageToTexture', (copy) => (source, to, size) => {
      const extent = extentOf(size)
      return timed(() => copy(source, to, extent), texture(4 * extent[0] * extent[1]))
    }),
  ]
}

function watchGlUploads(gl: WebGL2RenderingContext, stalled: Stalled): Undo {
  const notes = Object.entries(uploadNotes(stalled)).map(([method, note]) => [
    method,
    (args: unknown[], startMs: number) => {
      if (args[0] !== gl.UNIFORM_BUFFER) note(args, startMs)
    },
  ])
  return watchCalls(gl, [Object.fromEntries(notes)])
}

/** Reports the game's shader compiles, and its texture and buffer uploads. Returns the undos. */
export function watchStalls(parts: Parts, events: RenderEvents): Undo[] {
  const { backend } = parts.renderer
  let lastEndMs = 0
  const stalled: Stalled = (name, kind, startMs, count, bytes) => {
    if (parts.ownWork > 0) return
    // Writing a shader may bake a picture, with stalls of its own.
    events.stalled(name, kind, Math.max(startMs, lastEndMs), count, bytes)
    lastEndMs = realNow()
  }
  return [
    ...watchCompiles(parts, stalled),
    ...(backend.isWebGPUBackend ? watchDeviceUploads(backend.device, stalled) : [watchGlUploads(backend.gl, stalled)]),
  ]
}
