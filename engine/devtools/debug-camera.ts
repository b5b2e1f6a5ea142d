// The overlay lends the store a camera of its own, through which it draws the game's frames again.
import type { Camera } from 'three'
import type { Vec3 } from '../draw/placement.ts'

export interface DebugCamera {
  /** Null unless the canvas shows the game through it. */
  readonly showing: Camera | null
  /** Why the subject flies its own camera for now, or ''. */
  readonly gaveWay: string
  readonly cullingFrozen: boolean
  /** In units a second. */
  speed: number
  /** Call while the camera is free. */
  lookFrom(eye: Vec3, target: Vec3): void
  freezeCulling(on: boolean): void
  /** Resolves when the canvas shows the latest change. If it cannot, the change is taken back and this rejects. */
  settled(): Promise<void>
}

let lent: DebugCamera | null = null

export const debugCamera = (): DebugCamera | null => lent

/** Returns the undo. */
export function lendDebugCamera(camera: DebugCamera): () => void {
  lent = camera
  return () => {
    if (lent === camera) lent = null
  }
}

/** Why the overlay has no camera like this one of the game's, or ''. */
export function cameraProblem(camera: Camera | undefined): string {
  if (!camera) return 'The game has not drawn a scene yet'
  if ('isArrayCamera' in camera) return 'The main view is drawn through an ArrayCamera'
  const known = 'isPerspectiveCamera' in camera || 'isOrthographicCamera' in camera
  return known ? '' : "The main view's camera is neither perspective nor orthographic"
}
