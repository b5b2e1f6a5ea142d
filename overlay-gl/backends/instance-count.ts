// Where each kind of object keeps the number of instances that its draw call repeats.
import type { BufferGeometry, InstancedBufferGeometry, InstancedMesh, Object3D } from 'three'
import type { Holder } from './scene-values.ts'

export interface InstanceCount {
  /** Writing a smaller number here draws only the first instances. */
  readonly holder: Holder
  readonly key: string
  readonly count: number
  /** The game's number for the instance that is drawn in a given place. */
  idAt(place: number): number | null
}

/** three has no public way to ask which instances a batch draws, nor in which order. */
interface Batch {
  _multiDrawCount: number
  _multiDrawStarts: Int32Array
  _indirectTexture?: { image: { data: Uint32Array } }
  _drawRanges?: { start: number }[]
}

function batchIdAt(batch: Batch, { index }: BufferGeometry, place: number): number | null {
  if (batch._indirectTexture) return batch._indirectTexture.image.data[place]
  // Before r166, each geometry of a batch is its only instance.
  const start = batch._multiDrawStarts[place] / (index?.array.BYTES_PER_ELEMENT ?? 1)
  const id = batch._drawRanges?.findIndex((range) => range.start === start) ?? -1
  return id < 0 ? null : id
}

const same = (place: number): number => place

/** Call during the object's draw call. Null for one that draws its geometry once. */
export function instanceCountOf(object: Object3D, geometry: BufferGeometry): InstanceCount | null {
  const holder = object as unknown as Holder
  if ('isBatchedMesh' in object) {
    const batch = object as unknown as Batch
    const idAt = (place: number): number | null => batchIdAt(batch, geometry, place)
    return { holder, key: '_multiDrawCount', count: batch._multiDrawCount, idAt }
  }
  if ('isInstancedMesh' in object) return { holder, key: 'count', count: (object as InstancedMesh).count, idAt: same }
  if (!('isInstancedBufferGeometry' in geometry)) return null
  const { instanceCount, _maxInstanceCount } = geometry as InstancedBufferGeometry & { _maxInstanceCount?: number }
  const count = Math.min(instanceCount, _maxInstanceCount ?? Infinity)
  return { holder: geometry as unknown as Holder, key: 'instanceCount', count, idAt: same }
}
