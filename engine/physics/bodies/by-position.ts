// Matches an object with a body by where they are, for a game that keeps no link between them that can be seen.
import { type BatchedMesh, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from 'three'
import { batchRange, instanceCount } from '../../bounds/instances.ts'
import type { Vec3 } from '../../draw/placement.ts'
import type { BodyLink, WorldBody } from '../world-body.ts'

const SAME_METRES = 0.001
/** A game may draw a body where it was a step ago, or between two steps. Its path may have curved by this much since. */
const LAG_SECONDS = 1 / 30
const CURVE_METRES = 0.02
/** No velocity is read of a body that is farther away than this. */
const MOST_LAG_METRES = 2
/** What a 32-bit float loses, as a share of its size. */
const ROUNDING = 2e-7

const matrix = new Matrix4()
const spot = new Vector3()
const gap = new Vector3()

const isWithin = (a: Vec3, b: Vec3, metres: number): boolean =>
  (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2 <= metres ** 2

/** Where it was last drawn. Null for an instance that is not drawn. */
export function drawnPosition({ object, instance }: BodyLink, out: Vector3): Vector3 | null {
  if (instance === undefined) return out.setFromMatrixPosition(object.matrixWorld)
  if (instance >= instanceCount(object as Mesh)) return null
  if ('isBatchedMesh' in object && !batchRange(object as BatchedMesh, instance)) return null
  const mesh = object as InstancedMesh
  mesh.getMatrixAt(instance, matrix)
  if (matrix.determinant() === 0) return null
  return out.setFromMatrixPosition(matrix).applyMatrix4(object.matrixWorld)
}

/** Whether a point is on the path that the body has just come along. */
function hasJustLeft(body: WorldBody, position: Vec3, point: Vector3): boolean {
  const velocity = body.read().linearVelocity
  if (!velocity) return false
  const seconds = gap.subVectors(position, point).dot(velocity) / spot.copy(velocity).lengthSq()
  return seconds > 0 && seconds <= LAG_SECONDS && gap.addScaledVector(velocity, -seconds).length() <= CURVE_METRES
}

/** Lights, cameras and empty objects often follow a body, and are never what it moves. */
const couldBeMoved = (object: Object3D): boolean =>
  !('isScene' in object || 'isLight' in object || 'isCamera' in object) &&
  ('geometry' in object || object.children.length > 0)

/** Whether something other than `own`, its parents and its children is drawn at one of these points. */
function hasRival(own: BodyLink, points: readonly Vec3[], metres: number): boolean {
  const parents: Object3D[] = []
  own.object.traverseAncestors((parent) => parents.push(parent))
  const isThere = (link: BodyLink): boolean =>
    drawnPosition(link, spot) !== null && points.some((point) => isWithin(spot, point, metres))
  const stack = [parents.at(-1) ?? own.object]
  for (let object = stack.pop(); object; object = stack.pop()) {
    const isOwn = object === own.object
    const isParent = parents.includes(object)
    if (!object.visible && !isOwn && !isParent) continue
    const instances = instanceCount(object as Mesh)
    for (let instance = 0; instance < instances; instance++)
      if (!(isOwn && instance === own.instance) && isThere({ object, instance })) return true
    if (isOwn) continue
    if (instances < 0 && !isParent && couldBeMoved(object) && isThere({ object })) return true
    for (const child of object.children) stack.push(child)
  }
  return false
}

/** Whatever has been given no position is at the origin, so two such things need have nothing to do with each other. */
const neverMoves = (body: WorldBody): boolean =>
  body.read().states.every((state) => state !== 'awake' && state !== 'asleep' && state !== 'kinematic')

/** Bodies, with their positions read once. */
export class BodyPositions<Item extends { readonly body: WorldBody }> {
  readonly #placed: { readonly item: Item; readonly position: Vec3 }[] = []

  constructor(items: readonly Item[]) {
    for (const item of items) {
      const { position } = item.body
      if (position) this.#placed.push({ item, position })
    }
  }

  /** The body where an object is drawn, if it is the only body there and that is the only object. */
  match(own: BodyLink): Item | undefined {
    const point = drawnPosition(own, new Vector3())
    if (!point || !couldBeMoved(own.object)) return undefined
    if (own.instance === undefined && instanceCount(own.object as Mesh) >= 0) return undefined
    const metres = SAME_METRES + point.length() * ROUNDING
    const near = this.#placed.filter(({ position }) => isWithin(point, position, MOST_LAG_METRES))
    const exact = near.filter(({ position }) => isWithin(point, position, metres))
    const found =
      exact.length > 0 ? exact : near.filter(({ item, position }) => hasJustLeft(item.body, position, point))
    if (found.length !== 1) return undefined
    const [{ item, position }] = found
    if (point.length() <= SAME_METRES && neverMoves(item.body)) return undefined
    return hasRival(own, [point, position], metres) ? undefined : item
  }
}
