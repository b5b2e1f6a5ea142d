// Reads a body's pose into an array. Rapier 0.21 does that itself.
import type { World } from '@dimforge/rapier3d-compat'
import type { Quat } from '../../draw/placement.ts'

type RawBodies = World['bodies']['raw']

/** What Rapier before 0.21 returns: a pointer to a vector or a rotation in its memory, which the caller frees. */
interface Pointer extends Quat {
  free(): void
}

export function readTranslation(bodies: RawBodies, handle: number, out: Float32Array): void {
  const result = bodies.rbTranslation(handle, out) as Pointer | void
  if (!result) return
  out[0] = result.x
  out[1] = result.y
  out[2] = result.z
  result.free()
}

export function readRotation(bodies: RawBodies, handle: number, out: Float32Array): void {
  const result = bodies.rbRotation(handle, out) as Pointer | void
  if (!result) return
  out[0] = result.x
  out[1] = result.y
  out[2] = result.z
  out[3] = result.w
  result.free()
}
