import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, type Sprite, Vector3 } from 'three'
import { eachInstance, isDrawable, partOf, type Survey } from './drawn-parts.ts'
import { addFinite, eachIn, isReadable, pointsOf } from './geometry-bounds.ts'
import { addInstanceBoxes, instanceCount, instancesStamp } from './instances.ts'
import { outerBox, type Part, placeBox, worldVertex } from './part.ts'
import { addWidth, isWide, spriteReach } from './viewpoint.ts'
import { eachPlaced, upcomingWorldMatrix } from './world-matrix.ts'

/** The budget of a call that a game may make many times in a frame, and of a verb's. */
export const CALL_BUDGET = 2048
export const VERB_BUDGET = 1_000_000
/** What an instance, and a vertex that bones or morphs move, take from a budget. */
export const INSTANCE_COST = 8
const DEFORMED_COST = 4
/** Visiting more instances than this one by one would hold up a frame. */
const MANY_INSTANCES = 10_000

const instanceBoxes = new WeakMap<Mesh, { stamp: unknown[]; box: Box3 }>()
const IDENTITY = new Matrix4()
const outer = new Box3()
const wide = new Box3()
const vertex = new Vector3()

const isAlongOneAxis = (a: number, b: number, c: number): boolean =>
  Math.abs(a * b) + Math.abs(b * c) + Math.abs(c * a) <= 1e-9 * (a * a + b * b + c * c)

/** Whether a box stays a box along the world's axes. */
function keepsAxes({ elements: e }: Matrix4): boolean {
  return isAlongOneAxis(e[0], e[4], e[8]) && isAlongOneAxis(e[1], e[5], e[9]) && isAlongOneAxis(e[2], e[6], e[10])
}

/** Takes the cost of placing a part's vertices from the budget. False if they cannot be placed. */
export function affords(survey: Survey, { mesh, bounds, bones, influences, displaced }: Part, each = 1): boolean {
  const cost = bounds.count * each * (bones || influences ? DEFORMED_COST : 1)
  if (cost > survey.budget || displaced || !isReadable(pointsOf(mesh.geometry))) return false
  survey.budget -= cost
  return true
}

function addPart(part: Part, survey: Survey, out: Box3): void {
  if (outerBox(part, outer).isEmpty() || out.containsBox(outer)) return
  const isTight = !part.bones && !part.influences && keepsAxes(part.matrix)
  if (isTight || !affords(survey, part)) {
    out.union(outer)
    return
  }
  const { instanceEnd } = part.mesh.geometry.attributes
  eachIn(part.bounds.vertices, (i) => {
    addFinite(out, worldVertex(part, i, vertex))
    if (instanceEnd) addFinite(out, worldVertex(part, i, vertex, instanceEnd))
  })
}

/** The box of all instances in the mesh's own space, measured again when one of them changes. */
function keptInstanceBox(part: Part): Box3 {
  const { mesh, bounds, influences, displaced } = part
  const stamp = [
    bounds,
    displaced &&
      outerBox({ ...part, matrix: IDENTITY }, outer)
        .getSize(vertex)
        .length(),
  ]
  stamp.push(...(instancesStamp(mesh) as typeof stamp), ...Array.from(influences ?? []))
  const known = instanceBoxes.get(mesh)
  if (known && stamp.every((value, i) => value === known.stamp[i])) return known.box
  const box = new Box3()
  const survey = { budget: CALL_BUDGET }
  const local = { ...part, matrix: IDENTITY }
  const { isInstancedMesh, morphTexture } = mesh as InstancedMesh
  if (isInstancedMesh && !morphTexture && instanceCount(mesh) > MANY_INSTANCES)
    addInstanceBoxes(mesh as InstancedMesh, outerBox(local, outer), box)
  else eachInstance(local, (instance) => addPart(instance, survey, box))
  instanceBoxes.set(mesh, { stamp, box })
  return box
}

/** Grows `out` by the world box around what one object draws. */
export function addBounds(mesh: Mesh, matrixWorld: Matrix4, survey: Survey, out: Box3): void {
  const part = partOf(mesh, matrixWorld, survey)
  if (!part) return
  const instances = instanceCount(mesh)
  const { instanceMatrix, boundingSphere } = mesh as InstancedMesh
  if (instanceMatrix && !isReadable(instanceMatrix)) {
    if (boundingSphere) out.union(placeBox(boundingSphere.getBoundingBox(wide), matrixWorld, wide))
  } else if (instances * INSTANCE_COST > Math.max(survey.budget, CALL_BUDGET)) {
    out.union(placeBox(keptInstanceBox(part), part.matrix, outer))
  } else if (instances >= 0) {
    survey.budget -= instances * INSTANCE_COST
    eachInstance(part, (instance) => addPart(instance, survey, out))
  } else if (isWide(mesh)) {
    addPart(part, survey, wide.makeEmpty())
    addWidth(wide, mesh, survey.view)
    out.union(wide)
  } else if (!survey.view && 'isSprite' in mesh) {
    out.union(spriteReach(mesh as Object3D as Sprite, matrixWorld, wide.makeEmpty()))
  } else addPart(part, survey, out)
}

/** The world box around what one mesh, line, sprite or set of points draws. Empty if it draws nothing. */
export function meshBounds(
  mesh: Mesh,
  matrixWorld: Matrix4,
  out: Box3,
  survey: Survey = { budget: CALL_BUDGET },
): Box3 {
  addBounds(mesh, matrixWorld, survey, out.makeEmpty())
  return out
}

/** The world box of one instance of an InstancedMesh or a BatchedMesh. Empty if that instance is not drawn. */
export function instanceBounds(mesh: Mesh, instanceId: number, out: Box3): Box3 {
  out.makeEmpty()
  if (!Number.isInteger(instanceId) || instanceId < 0 || instanceId >= instanceCount(mesh)) return out
  const survey = { budget: 10 * CALL_BUDGET }
  const part = partOf(mesh, upcomingWorldMatrix(mesh, new Matrix4()), survey)
  if (part) eachInstance(part, (instance) => addPart(instance, survey, out), instanceId, instanceId + 1)
  return out
}

/** drei's `<Instance>` is an empty group that stands for one instance of another mesh. */
export function drawnBy(object: Object3D): Mesh | undefined {
  if (isDrawable(object)) return object
  const owner = (object as { instance?: { current?: InstancedMesh } }).instance?.current
  return owner?.isInstancedMesh ? owner : undefined
}

/**
 * Visits what `root` and its visible descendants draw. For drei's `<Instance>`, that is a stand-in without instances,
 * unless its mesh has been visited. It stops when `visit` returns true.
 */
export function eachDrawn(
  root: Object3D,
  { asRendered = false, layers = -1 }: Omit<Survey, 'budget'>,
  visit: (mesh: Mesh, matrixWorld: Matrix4) => boolean | void,
): void {
  const visited = new Set<Mesh>()
  eachPlaced(root, asRendered, (object, matrixWorld) => {
    const mesh = drawnBy(object)
    if (!mesh?.geometry || (layers !== -1 && !(mesh.layers.mask & layers))) return false
    if (mesh === object) {
      if ((mesh as InstancedMesh).isInstancedMesh) visited.add(mesh)
      return visit(mesh, matrixWorld)
    }
    if (visited.has(mesh)) return false
    return visit({ isMesh: true, geometry: mesh.geometry, material: mesh.material } as Mesh, matrixWorld)
  })
}

/**
 * The world box around what `root` and its visible descendants draw. If none of that is on the survey's layers, another
 * camera may draw it, so all layers count.
 */
export function treeBounds(root: Object3D, out: Box3, survey: Survey = { budget: CALL_BUDGET }): Box3 {
  out.makeEmpty()
  eachDrawn(root, survey, (mesh, matrixWorld) => addBounds(mesh, matrixWorld, survey, out))
  if (!out.isEmpty() || survey.layers === undefined) return out
  return treeBounds(root, out, { ...survey, layers: undefined })
}
