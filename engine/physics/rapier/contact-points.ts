import type { Collider, TempContactManifold } from '@dimforge/rapier3d-compat'
import { Matrix4, Quaternion, Vector3 } from 'three'
import type { Quat, Vec3 } from '../../draw/placement.ts'
import { Shape } from './shape-data.ts'
import { shapesWithParts } from './tracked-collider.ts'

const vector = { x: NaN, y: NaN, z: NaN }
const rotation = { x: NaN, y: NaN, z: NaN, w: NaN }
const a = new Vector3()
const b = new Vector3()
const normal = new Vector3()
const spaceA = new Matrix4()
const spaceB = new Matrix4()
const partSpace = new Matrix4()
const turn = new Quaternion()

const pose = (out: Matrix4, at: Vec3, { x, y, z, w }: Quat): Matrix4 =>
  out.makeRotationFromQuaternion(turn.set(x, y, z, w)).setPosition(at.x, at.y, at.z)

/**
 * A manifold's points are in the space of the collider, or of one part of its shape. False for voxels, whose part
 * Rapier does not place.
 */
function readSpace(out: Matrix4, collider: Collider, part: number): boolean {
  const shape = shapesWithParts.get(collider)
  if (shape?.type === Shape.voxels) return false
  pose(out, collider.translation(vector), collider.rotation(rotation))
  if (shape) out.multiply(pose(partSpace, shape.positions[part], shape.rotations[part]))
  return true
}

/** Visits each point of a manifold at which its two colliders, in the manifold's order, are within `gap`. */
export function eachTouch(
  manifold: TempContactManifold,
  first: Collider,
  second: Collider,
  gap: number,
  visit: (point: Vec3) => void,
): void {
  const solved = manifold.numSolverContacts()
  let near = 0
  while (near < solved && manifold.solverContactDist(near) <= gap) near++
  if (solved > 0 && near === solved) {
    for (let i = 0; i < solved; i++) visit(manifold.solverContactPoint(i, vector)!)
    return
  }

  // Rapier 0.21 lists no solver contacts for a pair that meets on several triangles or parts. It also keeps the distance
  // that a point had when it was found, so one that has closed since is measured here.
  const count = manifold.numContacts()
  if (count === 0) return
  const hasA = readSpace(spaceA, first, manifold.subshape1())
  const hasB = readSpace(spaceB, second, manifold.subshape2())
  if (!hasA && !hasB) return
  normal.copy(manifold.localNormal1(vector)).transformDirection(spaceA)
  for (let i = 0; i < count; i++) {
    a.copy(manifold.localContactPoint1(i, vector)!).applyMatrix4(spaceA)
    b.copy(manifold.localContactPoint2(i, vector)!).applyMatrix4(spaceB)
    if (!hasA || !hasB) visit(hasA ? a : b)
    else if (manifold.contactDist(i) <= gap || b.dot(normal) - a.dot(normal) <= gap) visit(a.lerp(b, 0.5))
  }
}
