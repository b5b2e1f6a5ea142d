// Draw calls into shadow maps that put no shadow on screen.
import {
  Box3,
  type DirectionalLight,
  type Material,
  type Mesh,
  type Object3D,
  type ShaderMaterial,
  Vector3,
  Vector4,
} from 'three'
import { plural } from '../../../../engine/base/text.ts'
import { meshBounds } from '../../../../engine/bounds/object-bounds.ts'
import type { DrawnView } from '../evidence/frame-draws.ts'
import { materialsOf } from '../evidence/inventory.ts'
import { type Exam, hasOwnNodes, hasOwnShader, inOrder, MIN_CALLS, type Problem } from './problem.ts'

/** Receivers are sorted into this many cells across a shadow map. */
const GRID = 32

const corner = new Vector4()
const onMap = new Vector3()

const takesShadows = (material: Material): boolean =>
  hasOwnNodes(material) ||
  !/^(Mesh(Basic|Normal|Matcap|Depth)|Line(Basic|Dashed)|Points|Sprite)(Node)?Material$/.test(material.type)

/** A box as a light sees it: x and y from 0 to 1 across the map, and z away from the light. Null if it is around the light. */
function fromLight({ min, max }: Box3, { viewMatrix, projection }: DrawnView): Box3 | null {
  const seen = new Box3()
  for (let i = 0; i < 8; i++) {
    corner.set(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z, 1).applyMatrix4(viewMatrix)
    const depth = -corner.z
    const { x, y, w } = corner.applyMatrix4(projection)
    if (!(w > 0) || !Number.isFinite(x + y)) return null
    seen.expandByPoint(onMap.set((x / w + 1) / 2, (y / w + 1) / 2, depth))
  }
  return seen
}

/** Visits the cells that a box covers. A margin allows for the blur of a shadow's edge. */
function eachCell({ min, max }: Box3, margin: number, visit: (cell: number) => void): void {
  const first = (at: number): number => Math.max(Math.floor(at * GRID) - margin, 0)
  const last = (at: number): number => Math.min(Math.floor(at * GRID) + margin, GRID - 1)
  for (let y = first(min.y); y <= last(max.y); y++)
    for (let x = first(min.x); x <= last(max.x); x++) visit(y * GRID + x)
}

/** An effect such as light shafts reads a shadow map with no mesh that receives it. */
function isReadByShader({ shadow: { map } }: DirectionalLight, { sampled }: Exam): boolean {
  for (const [material, textures] of sampled) {
    const isOwn =
      ('isShaderMaterial' in material || 'isNodeMaterial' in material) && !(material as ShaderMaterial).lights
    if (isOwn && map && (textures.has(map.texture) || textures.has(map.depthTexture!))) return true
  }
  return false
}

/** The casters of one view that are under a texel wide, or have no receiver behind them. */
async function idleCasters(view: DrawnView, receivers: Mesh[], boxOf: (mesh: Mesh) => Box3, { slices }: Exam) {
  const { mapSize } = (view.light as DirectionalLight).shadow
  const farthest = new Float64Array(GRID * GRID).fill(-Infinity)
  // A receiver that lies around the light, or whose shader may move it, can be behind any caster.
  let surrounded = false
  await slices.each(receivers, (mesh) => {
    if (surrounded || boxOf(mesh).isEmpty()) return
    const seen = materialsOf(mesh).some(hasOwnShader) ? null : fromLight(boxOf(mesh), view)
    surrounded = seen === null
    if (!seen) return
    eachCell(seen, 1, (cell) => {
      farthest[cell] = Math.max(farthest[cell], seen.max.z)
    })
  })
  const idle = new Map<Mesh, 'small' | 'unreceived'>()
  await slices.each(view.objects, (mesh) => {
    const seen = mesh.isMesh && !boxOf(mesh).isEmpty() ? fromLight(boxOf(mesh), view) : null
    if (!seen) return
    let received = surrounded
    eachCell(seen, 0, (cell) => {
      received ||= farthest[cell] >= seen.min.z
    })
    const texels = Math.max((seen.max.x - seen.min.x) * mapSize.x, (seen.max.y - seen.min.y) * mapSize.y)
    if (!received) idle.set(mesh, 'unreceived')
    else if (texels < 1) idle.set(mesh, 'small')
  })
  return idle
}

function lightProblem(lights: Object3D[], views: DrawnView[], reason: string, exam: Exam): Problem[] {
  if (lights.length === 0) return []
  const casters = views.flatMap(({ light, objects }) => (lights.includes(light!) ? objects : []))
  const title = `${plural(lights.length, 'light')} (${exam.namesOf(lights)})`
  const saving = `Turn castShadow off there, to save ${plural(casters.length, 'draw call')}.`
  const text = `The shadows of ${title} are drawn, but ${reason}. ${saving}`
  return [{ code: 'shadow', title, text, objects: [...lights, ...inOrder(casters)], saves: { calls: casters.length } }]
}

export async function checkShadows(exam: Exam): Promise<Problem[]> {
  const { sceneOf, drawsOf, slices } = exam
  const views = exam.views.filter(({ light, objects }) => light && objects.length > 0)
  if (views.length === 0) return []
  const receivers: Mesh[] = []
  await slices.each(sceneOf.keys(), (mesh) => {
    if (mesh.receiveShadow && materialsOf(mesh).some(takesShadows)) receivers.push(mesh)
  })
  const lights = inOrder(views.map(({ light }) => light as DirectionalLight)).filter(
    (one) => !isReadByShader(one, exam),
  )
  const dark = lights.filter(({ intensity, shadow }) => intensity === 0 || shadow.intensity === 0)
  const lit = lights.filter((light) => !dark.includes(light))
  const problems = lightProblem(dark, views, 'the intensity is 0', exam)
  if (receivers.length === 0)
    return [...problems, ...lightProblem(lit, views, 'no lit object has receiveShadow on', exam)]

  const boxes = new Map<Mesh, Box3>()
  const boxOf = (mesh: Mesh): Box3 => {
    if (!boxes.has(mesh)) boxes.set(mesh, meshBounds(mesh, mesh.matrixWorld, new Box3(), { budget: 0 }))
    return boxes.get(mesh)!
  }
  const idleIn = new Map<DrawnView, Map<Mesh, string>>()
  for (const view of views)
    if (lit.includes(view.light as DirectionalLight)) idleIn.set(view, await idleCasters(view, receivers, boxOf, exam))

  // castShadow is one switch for all lights, so a caster must be idle in each of their maps.
  const idle: Mesh[] = []
  const reasons = new Set<string | undefined>()
  let calls = 0
  await slices.each(new Set([...idleIn.values()].flatMap((casters) => [...casters.keys()])), (mesh) => {
    const draws = drawsOf.get(mesh)!.filter(({ light }) => light && !dark.includes(light as DirectionalLight))
    // A shader of the game's may put vertices anywhere, and variance maps draw every receiver.
    const moved = mesh.customDepthMaterial ?? mesh.customDistanceMaterial ?? materialsOf(mesh).find(hasOwnNodes)
    const drawnAnyway = mesh.receiveShadow && draws.some(({ light }) => (light as DirectionalLight).shadow.mapPass)
    if (moved || drawnAnyway || !mesh.castShadow || !draws.every((view) => idleIn.get(view)?.has(mesh))) return
    for (const view of draws) reasons.add(idleIn.get(view)!.get(mesh))
    idle.push(mesh)
    calls += draws.length
  })
  if (calls < MIN_CALLS) return problems
  const objects = inOrder(idle)
  const title = `${plural(objects.length, 'caster')} (${exam.namesOf(objects)})`
  const why = [
    reasons.has('small') && 'are under one texel of the shadow map',
    reasons.has('unreceived') && 'fall on no receiver',
  ]
  const fix = `If that stays so, turn their castShadow off, to save ${plural(calls, 'draw call')}.`
  const text = `The shadows of ${title} ${why.filter(Boolean).join(', or ')}. ${fix}`
  return [...problems, { code: 'shadow', title, text, objects, saves: { calls } }]
}
