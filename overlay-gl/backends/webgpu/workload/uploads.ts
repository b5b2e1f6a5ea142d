import type { Texture } from 'three'
import { storeOf } from '../../../../engine/bounds/geometry-bounds.ts'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { Attribute } from '../../memory/owner.ts'
import { bufferBytes, watchCalls } from '../../webgl/calls/watch-calls.ts'
import { textureUploadNotes } from '../../webgl/workload/texture-uploads.ts'
import type { WorkloadEvents } from '../../workload.ts'
import type { Managed } from '../memory/internals.ts'
import { blockOf } from '../memory/measures.ts'

type Count = (bytes: number) => void

const CREATES = [
  'createAttribute',
  'createIndexAttribute',
  'createStorageAttribute',
  'createIndirectStorageAttribute',
] as const

function regionBytes({ format }: GPUTexture, size: GPUExtent3DDict | Iterable<number>): number {
  const sides = 'width' in size ? [size.width, size.height, size.depthOrArrayLayers] : [...size]
  const [width, height = 1, depth = 1] = sides as [number, number?, number?]
  const block = blockOf(format)
  return (block.bytes * width * height * depth) / ((block.width ?? 1) * (block.height ?? 1)) || 0
}

function countQueue(queue: GPUQueue, count: Count): (() => void)[] {
  return [
    wrapMethod(queue, 'writeBuffer', (write) => (buffer, at, data, offset, length) => {
      count(bufferBytes(data, offset, length))
      return write(buffer, at, data, offset, length)
    }),
    wrapMethod(queue, 'writeTexture', (write) => (target, data, layout, size) => {
      count(regionBytes(target.texture, size))
      return write(target, data, layout, size as GPUExtent3D)
    }),
    wrapMethod(queue, 'copyExternalImageToTexture', (copy) => (source, target, size) => {
      count(regionBytes(target.texture, size))
      return copy(source, target, size as GPUExtent3D)
    }),
  ]
}

function countGl(gl: WebGL2RenderingContext, count: Count): (() => void)[] {
  const bufferSubData = ([, , data, offset, length]: unknown[]): void => count(bufferBytes(data, offset, length))
  return [watchCalls(gl, [{ bufferSubData }, textureUploadNotes(count)])]
}

/** Reports the bytes that the graphics API is given for attributes and textures. Uniforms are left out. Returns the undos. */
export function watchUploads(
  { backend }: Managed,
  events: Pick<WorkloadEvents, 'bufferUploaded' | 'textureUploaded'>,
): (() => void)[] {
  let sent = 0
  const count: Count = (bytes) => {
    sent += bytes
  }
  const sentBy = (work: () => void): number => {
    const before = sent
    work()
    return sent - before
  }
  return [
    ...(backend.isWebGPUBackend ? countQueue(backend.device.queue, count) : countGl(backend.gl, count)),
    ...CREATES.filter((method) => method in backend).map((method) =>
      wrapMethod(backend, method, (create) => (attribute: Attribute) => {
        create(attribute)
        const { array } = storeOf(attribute)
        if (array) events.bufferUploaded(array, array.byteLength, true)
      }),
    ),
    wrapMethod(backend, 'updateAttribute', (update) => (attribute: Attribute) => {
      const bytes = sentBy(() => update(attribute))
      events.bufferUploaded(storeOf(attribute).array, bytes, false)
    }),
    wrapMethod(backend, 'updateTexture', (update) => (texture: Texture, options: unknown) => {
      const bytes = sentBy(() => update(texture, options))
      if (!('isVideoTexture' in texture)) events.textureUploaded(bytes)
    }),
  ]
}
