import type { Camera } from 'three'

/** A camera's place, turn and zoom as text that can be compared. Rounding hides the jitter of controls at rest. */
export function poseOf(camera: Camera & { zoom?: number }): string {
  const values = [...camera.position.toArray(), ...camera.quaternion.toArray(), camera.zoom ?? 1]
  return values.map((value) => Math.round(value * 1e6)).join()
}
