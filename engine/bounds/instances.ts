// The instances of an InstancedMesh or a BatchedMesh. A batch has no public way to list them, and its private fields
// changed in r166 and r170.
import { type BatchedMesh, type Box3, type InstancedMesh, type Mesh, type Texture } from 'three'
import { isReadable, versionOf } from './geometry-bounds.ts'

interface Range {
  start: number
  count: number
}

interface Batch {
  _instanceInfo?: { active: boolean; visible: boolean; geometryIndex: number }[]
  _drawInfo?: Batch['_instanceInfo']
  _geometryInfo?: Range[]
  _drawRanges: Range[]
  _matricesTexture: Texture | null
}

/** One more than the highest id of an instance. It is -1 for a mesh of another kind. */
export function instanceCount(mesh: Mesh): number {
  const { isInstancedMesh, instanceMatrix, count } = mesh as InstancedMesh
  if (isInstancedMesh) return isReadable(instanceMatrix) ? Math.min(count, instanceMatrix.count) : 0
  if (!(mesh as BatchedMesh).isBatchedMesh) return -1
  const batch = mesh as unknown as Batch
  return batch._matricesTexture ? (batch._instanceInfo ?? batch._drawInfo ?? batch._drawRanges).length : 0
}

/** The part of a batch's geometry that an instance draws. Null if the instance is hidden or deleted. */
export function batchRange(mesh: BatchedMesh, id: number): Range | null {
  const batch = mesh as unknown as Batch
  const info = (batch._instanceInfo ?? batch._drawInfo)?.[id]
  const shown = info ? info.active && info.visible : mesh.getVisibleAt(id)
  return shown ? (batch._geometryInfo ?? batch._drawRanges)[info?.geometryIndex ?? id] : null
}

/** Values that differ once any instance has changed. */
export function instancesStamp(mesh: Mesh): unknown[] {
  const count = instanceCount(mesh)
  const { instanceMatrix, morphTexture } = mesh as InstancedMesh
  if (instanceMatrix) return [count, instanceMatrix, versionOf(instanceMatrix), morphTexture, morphTexture?.version]
  // Hiding, deleting or reshaping an instance of a batch leaves no version behind.
  let hash = 0
  for (let id = 0; id < count; id++) {
    hash = Math.imul(hash ^ (batchRange(mesh as BatchedMesh, id)?.start ?? -1), 0x9e3779b1) + 1
    hash ^= hash >>> 15
  }
  const matrices = (mesh as unknown as Batch)._matricesTexture
  return [hash, matrices, matrices?.version]
}

/** Grows `out` by the box `each`, as every instance that has a size and a finite place puts it. */
export function addInstanceBoxes(mesh: InstancedMesh, each: Box3, out: Box3): void {
  if (each.isEmpty()) return
  const e = mesh.instanceMatrix.array
  const [x, y, z] = each.min.clone().lerp(each.max, 0.5).toArray()
  const [halfX, halfY, halfZ] = [each.max.x - x, each.max.y - y, each.max.z - z]
  const low = Float64Array.from(out.min)
  const high = Float64Array.from(out.max)
  const end = 16 * instanceCount(mesh)
  for (let at = 0; at < end; at += 16) {
    let size = 0
    for (let i = at; i < at + 12; i++) size += Math.abs(e[i])
    if (size === 0 || !Number.isFinite(size + e[at + 12] + e[at + 13] + e[at + 14])) continue
    for (let axis = 0, i = at; axis < 3; axis++, i++) {
      const middle = e[i] * x + e[i + 4] * y + e[i + 8] * z + e[i + 12]
      const reach = Math.abs(e[i]) * halfX + Math.abs(e[i + 4]) * halfY + Math.abs(e[i + 8]) * halfZ
      low[axis] = Math.min(low[axis], middle - reach)
      high[axis] = Math.max(high[axis], middle + reach)
    }
  }
  out.min.fromArray(low)
  out.max.fromArray(high)
}
