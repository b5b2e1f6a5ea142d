// Meshes that could share their draw calls.
import type { Mesh } from 'three'
import { countText, plural } from '../../../../engine/base/text.ts'
import type { DrawnView } from '../evidence/frame-draws.ts'
import { materialsOf } from '../evidence/inventory.ts'
import type { Likeness } from '../evidence/likeness.ts'
import { type Exam, hasMorphs, hasOwnNodes, inOrder, MIN_CALLS, overrides, type Problem, sum } from './problem.ts'

const MIN_MESHES = 4
/** A handful of meshes is no fault by itself, however many passes draw it. */
const MIN_MESHES_APART = 10
/** This many groups of each code get a finding of their own. The others share one. */
const MAX_APART = 3
/** Groups that each save little are much work to fix, so together they must save more. */
const MIN_CALLS_TOGETHER = 100
/** A larger mesh, such as a chunk of terrain, is worth culling by itself. */
const MAX_MERGED_TRIANGLES = 1000

interface Batch {
  readonly meshes: Mesh[]
  readonly calls: number
  readonly saved: number
}

const FIXES = {
  instance: 'one InstancedMesh',
  merge: 'one BatchedMesh, or as one mesh from mergeGeometries if they never move apart',
}

const MERGE_ONLY = 'one mesh from mergeGeometries if they never move apart (a BatchedMesh saves no calls on WebGPU)'

function isPlainMesh(mesh: Mesh): boolean {
  if (!mesh.isMesh || 'isSkinnedMesh' in mesh || 'isInstancedMesh' in mesh || 'isBatchedMesh' in mesh) return false
  if ('isInstancedBufferGeometry' in mesh.geometry || hasMorphs(mesh)) return false
  // WebGPURenderer draws any mesh `count` times, and takes the numbers of an indirect draw from a buffer.
  if (mesh.count > 1 || mesh.geometry.indirect) return false
  // A level of an LOD comes and goes with the distance, and an instance cannot be mirrored.
  if ((mesh.parent && 'isLOD' in mesh.parent) || mesh.matrixWorld.determinant() < 0) return false
  return !overrides(mesh, 'onBeforeRender', 'traverse') && !overrides(mesh, 'onAfterRender', 'traverse')
}

const verticesOf = ({ geometry }: Mesh): number => (geometry.index ?? geometry.attributes.position)?.count ?? 0

const isLarge = ({ meshes, saved }: Batch): boolean => meshes.length >= MIN_MESHES_APART && saved >= MIN_CALLS

/**
 * In each view, the batch would take as many calls as its costliest mesh takes now. Its wider bounds may bring it into
 * a view that none of them is in, so it saves at most this.
 */
async function batchOf(meshes: Mesh[], { drawsOf, slices }: Exam): Promise<Batch> {
  const after = new Map<DrawnView, number>()
  let calls = 0
  await slices.each(meshes, (mesh) => {
    const draws = drawsOf.get(mesh)!
    const own = new Map<DrawnView, number>()
    calls += draws.length
    for (const view of draws) own.set(view, (own.get(view) ?? 0) + 1)
    for (const [view, count] of own) after.set(view, Math.max(after.get(view) ?? 0, count))
  })
  return { meshes: inOrder(meshes), calls, saved: calls - sum([...after.values()], (count) => count) }
}

function caveats(code: keyof typeof FIXES, meshes: readonly Mesh[], likeness: Likeness): string {
  const materials = materialsOf(meshes[0])
  const colorOf = (mesh: Mesh): number => likeness.material(materialsOf(mesh)[0]).exact
  const notes = [
    meshes.some((mesh) => colorOf(mesh) !== colorOf(meshes[0])) &&
      'Only the colour differs, which setColorAt can give them.',
    materials.some((one) => one.transparent) &&
      `They are transparent, and ${code === 'instance' ? 'instances are' : 'a merged mesh is'} not sorted by depth.`,
    code === 'instance' &&
      materials.some((one) => 'isShaderMaterial' in one) &&
      'The vertex shader must then apply instanceMatrix.',
    materials.some(hasOwnNodes) && 'Nodes that read the object, such as modelPosition, will then read the whole batch.',
  ]
  return notes.map((note) => (note ? ` ${note}` : '')).join('')
}

function problemsOf(code: keyof typeof FIXES, batches: Batch[], exam: Exam, likeness: Likeness): Problem[] {
  const shared = code === 'instance' ? 'geometry and material' : 'material'
  const together = code === 'merge' && exam.workload.lacksMultiDraw ? MERGE_ONLY : FIXES[code]
  batches.sort((a, b) => b.saved - a.saved || a.meshes[0].id - b.meshes[0].id)
  const apart = batches.filter(isLarge).slice(0, MAX_APART)
  const problems = apart.map(({ meshes, calls, saved }): Problem => {
    const what = `${countText(meshes.length)} meshes (${exam.namesOf(meshes)})`
    const fix = `Draw them as ${together}, to save up to ${countText(saved)} of their ${countText(calls)} draw calls.`
    const text = `${what} have the same ${shared}. ${fix}${caveats(code, meshes, likeness)}`
    return { code, title: what, text, objects: meshes, saves: { calls: saved } }
  })

  const others = batches.filter((batch) => !apart.includes(batch))
  const saved = sum(others, (batch) => batch.saved)
  if (saved < MIN_CALLS_TOGETHER && !others.some(isLarge)) return problems
  const objects = others.flatMap(({ meshes }) => meshes)
  const groups = plural(others.length, apart.length > 0 ? 'more group' : 'group')
  const title = `${countText(objects.length)} meshes in ${groups}`
  const names = exam.namesOf(others.map(({ meshes }) => meshes[0]))
  const fix = `Draw each group as ${together}, to save up to ${plural(saved, 'draw call')}.`
  const tinted = code === 'instance' ? ', colour aside,' : ''
  const text = `${title} (${names}) have the same ${shared}${tinted} within their group. ${fix}`
  return [...problems, { code, title, text, objects, saves: { calls: saved } }]
}

export async function checkBatching(exam: Exam, likeness: Likeness): Promise<Problem[]> {
  const { slices, drawsOf, sceneOf } = exam
  const largeGroups = async (meshes: Iterable<Mesh>, keyOf: (mesh: Mesh) => unknown): Promise<Mesh[][]> =>
    (await slices.group(meshes, keyOf)).filter(({ length }) => length >= MIN_MESHES)

  const alike = await largeGroups(drawsOf.keys(), (mesh) => {
    const materials = materialsOf(mesh).map((material) => likeness.material(material))
    if (!sceneOf.has(mesh) || materials.length === 0 || !isPlainMesh(mesh)) return null
    // An instance's colour tints all of its materials.
    const look = materials.length === 1 ? materials[0].uncolored : materials.map(({ exact }) => exact).join('+')
    const { renderOrder, layers, castShadow, receiveShadow, geometry } = mesh
    const settings = `${renderOrder} ${layers.mask} ${castShadow} ${receiveShadow} ${Array.isArray(mesh.material)}`
    return `${sceneOf.get(mesh)!.id} ${look} ${likeness.layout(geometry)} ${settings}`
  })

  const sameGeometry = (a: Mesh, b: Mesh): boolean =>
    verticesOf(a) === verticesOf(b) && likeness.geometry(a.geometry) === likeness.geometry(b.geometry)
  const instanced: Batch[] = []
  const merged: Batch[] = []
  for (const meshes of alike) {
    const batches: Batch[] = []
    // Only geometries of one size are read and compared.
    for (const sameSize of await largeGroups(meshes, verticesOf))
      for (const same of await largeGroups(sameSize, ({ geometry }) => likeness.geometry(geometry)))
        batches.push(await batchOf(same, exam))

    const taken = new Set(batches.filter(isLarge).flatMap((batch) => batch.meshes))
    const mergeable = await largeGroups(meshes, (mesh) => {
      if (taken.has(mesh) || Array.isArray(mesh.material) || verticesOf(mesh) > 3 * MAX_MERGED_TRIANGLES) return null
      return likeness.material(mesh.material).exact
    })
    const inMerge = new Set<Mesh>()
    for (const group of mergeable) {
      if (group.every((mesh) => sameGeometry(mesh, group[0]))) continue
      merged.push(await batchOf(group, exam))
      for (const mesh of group) inMerge.add(mesh)
    }
    for (const batch of batches) if (!batch.meshes.some((mesh) => inMerge.has(mesh))) instanced.push(batch)
  }
  return [...problemsOf('instance', instanced, exam, likeness), ...problemsOf('merge', merged, exam, likeness)]
}
