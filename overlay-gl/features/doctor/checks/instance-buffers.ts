// Buffers with room for far more instances than are drawn.
import type { InstancedBufferAttribute, InstancedBufferGeometry, InstancedMesh, Mesh } from 'three'
import { bytesText, countText, plural } from '../../../../engine/base/text.ts'
import { type Attribute, storeOf } from '../../../../engine/bounds/geometry-bounds.ts'
import { type Exam, inOrder, MIN_BYTES, type Problem, sum } from './problem.ts'

/** A buffer that doubles as it fills is half empty at worst, and a pool needs some room. */
const MIN_RATIO = 8

interface Use {
  readonly meshes: Mesh[]
  /** The most instances that any of them draws. */
  used: number
}

const countOf = (mesh: Mesh): number =>
  'isInstancedMesh' in mesh
    ? (mesh as InstancedMesh).count
    : ((mesh.geometry as InstancedBufferGeometry).instanceCount ?? Infinity)

export async function checkInstanceBuffers(exam: Exam): Promise<Problem[]> {
  const { sceneOf, slices, workload } = exam
  const uses = new Map<InstancedBufferAttribute, Use>()
  const add = (attribute: Attribute | null, mesh: Mesh): void => {
    const store = attribute && (storeOf(attribute) as InstancedBufferAttribute)
    if (!store?.meshPerAttribute) return
    const use = uses.get(store) ?? { meshes: [], used: 0 }
    uses.set(store, use)
    use.meshes.push(mesh)
    use.used = Math.max(use.used, countOf(mesh))
  }
  await slices.each(sceneOf.keys(), (mesh) => {
    const instanced = mesh as InstancedMesh
    if (!instanced.isInstancedMesh && !('isInstancedBufferGeometry' in mesh.geometry)) return
    if (instanced.isInstancedMesh && workload.hasBuffers(instanced)) {
      add(instanced.instanceMatrix, mesh)
      add(instanced.instanceColor, mesh)
    }
    if (workload.hasBuffers(mesh.geometry)) for (const one of Object.values(mesh.geometry.attributes)) add(one, mesh)
  })

  const slotsOf = new Map<Mesh, number>()
  let bytes = 0
  for (const [{ count, meshPerAttribute, array }, { meshes, used }] of uses) {
    const needed = Math.ceil(used / meshPerAttribute)
    if (!array || count === 0 || needed * MIN_RATIO > count) continue
    bytes += (array.byteLength / count) * (count - needed)
    for (const mesh of meshes) slotsOf.set(mesh, Math.max(slotsOf.get(mesh) ?? 0, count * meshPerAttribute))
  }
  if (bytes < MIN_BYTES) return []
  const objects = inOrder(slotsOf.keys())
  const title = `${plural(objects.length, 'instanced mesh', 'instanced meshes')} (${exam.namesOf(objects)})`
  const slots = sum(objects, (mesh) => slotsOf.get(mesh)!)
  const use = `${objects.length === 1 ? 'uses' : 'use'} ${countText(sum(objects, countOf))} of ${countText(slots)} slots`
  const fix = `Allocate for the instances in use, and grow when full, to save up to ${bytesText(bytes)}.`
  return [{ code: 'instance-buffer', title, text: `${title} ${use}. ${fix}`, objects, saves: { bytes } }]
}
