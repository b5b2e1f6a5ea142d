/** The fields of a Transform, in the order in which a pose packs them. */
export const TRANSFORM_FIELDS = ['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw'] as const

// Offsets in a packed pose. A body's has all three parts, and a view's has no velocity.
export const POSITION = 0
export const ROTATION = 3
export const VELOCITY = 7
export const POSE_SIZE = 10

type Vector = { x: number; y: number; z: number }
type Quaternion = Vector & { w: number }

export function readVector(pose: Float64Array, offset: number): Vector {
  return { x: pose[offset], y: pose[offset + 1], z: pose[offset + 2] }
}

export function readRotation(pose: Float64Array): Quaternion {
  return { x: pose[ROTATION], y: pose[ROTATION + 1], z: pose[ROTATION + 2], w: pose[ROTATION + 3] }
}

export function writeVector(pose: Float64Array, offset: number, { x, y, z }: Vector): void {
  pose[offset] = x
  pose[offset + 1] = y
  pose[offset + 2] = z
}

export function writeRotation(pose: Float64Array, rotation: Quaternion): void {
  writeVector(pose, ROTATION, rotation)
  pose[ROTATION + 3] = rotation.w
}
