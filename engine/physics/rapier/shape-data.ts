import type { Collider } from '@dimforge/rapier3d-compat'
import type { Quat, Vec3 } from '../../draw/placement.ts'
import { forgetShape } from './versions.ts'

/** Rapier's ShapeType, the same on every version. Importing the enum would load a second copy of Rapier. */
export const Shape = {
  ball: 0,
  cuboid: 1,
  capsule: 2,
  segment: 3,
  polyline: 4,
  triangle: 5,
  trimesh: 6,
  heightfield: 7,
  compound: 8,
  hull: 9,
  cylinder: 10,
  cone: 11,
  roundCuboid: 12,
  roundTriangle: 13,
  roundCylinder: 14,
  roundCone: 15,
  roundHull: 16,
  halfSpace: 17,
  voxels: 18,
} as const

/** The fields of all Rapier's shape classes together. Each type has a few of them. */
export interface ShapeData {
  type: number
  radius: number
  halfHeight: number
  borderRadius?: number
  halfExtents: Vec3
  a: Vec3
  b: Vec3
  c: Vec3
  vertices: Float32Array
  indices?: Uint32Array
  nrows: number
  ncols: number
  heights: Float32Array
  scale: Vec3
  normal: Vec3
  data: Float32Array | Int32Array
  voxelSize: Vec3
  shapes: ShapeData[]
  positions: Vec3[]
  rotations: Quat[]
}

const WITH_EXTENTS: number[] = [Shape.cuboid, Shape.roundCuboid]
const WITH_HEIGHT: number[] = [Shape.capsule, Shape.cylinder, Shape.cone, Shape.roundCylinder, Shape.roundCone]
const isRound = (type: number): boolean => type >= Shape.roundCuboid && type <= Shape.roundHull
const extents = { x: 0, y: 0, z: 0 }

/** A number that changes when a setter such as `setRadius` resizes the collider, which `collider.shape` misses. */
export function sizeSignature(collider: Collider, type: number): number {
  const border = isRound(type) ? collider.roundRadius() * 7.13 : 0
  if (type === Shape.ball) return collider.radius()
  if (WITH_HEIGHT.includes(type)) return (collider.radius() + collider.halfHeight() * 3.17 || 0) + border
  if (!WITH_EXTENTS.includes(type)) return border
  const { x, y, z } = collider.halfExtents(extents)!
  return x + y * 3.17 + z * 11.71 + border
}

/**
 * The collider's shape as the solver has it. `collider.shape` is what the game passed in: stale after a setter, and
 * for a hull the input points. So a stand-in without that cache reads it again, and the game's copy stays untouched.
 */
export function readShape(collider: Collider): ShapeData {
  const standIn = Object.create(collider) as Collider
  forgetShape(standIn)
  const shape = standIn.shape as unknown as ShapeData
  // Rapier cannot give back a polyline's vertices, nor up to 0.19 the size of a round cone.
  const unreadable = shape.type === Shape.polyline || (shape.type === Shape.roundCone && shape.radius === undefined)
  return unreadable ? (collider.shape as unknown as ShapeData) : shape
}
