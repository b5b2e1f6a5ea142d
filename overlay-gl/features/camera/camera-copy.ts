import { type Camera, Matrix4, type Object3D, OrthographicCamera, PerspectiveCamera } from 'three'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'

export type CameraCopy = PerspectiveCamera | OrthographicCamera

const SHARED_KEYS = ['near', 'far', 'zoom', 'view', 'viewport', 'coordinateSystem', '_reversedDepth']
const PERSPECTIVE_KEYS = [...SHARED_KEYS, 'fov', 'aspect', 'focus', 'filmGauge', 'filmOffset']
const ORTHOGRAPHIC_KEYS = [...SHARED_KEYS, 'left', 'right', 'top', 'bottom']
const world = new Matrix4()

export const isFlat = (camera: Camera): camera is OrthographicCamera => 'isOrthographicCamera' in camera

/** three takes a new object's uuid from `Math.random`, whose sequence is the game's. */
export function newCamera(flat: boolean): CameraCopy {
  const undo = wrapMethod(Math, 'random', () => () => 0)
  const camera = flat ? new OrthographicCamera() : new PerspectiveCamera()
  undo()
  return camera
}

/** The matrices are copied as they are, since a game may have written its own. */
export function copyProjection(to: CameraCopy, from: Camera): void {
  for (const key of isFlat(to) ? ORTHOGRAPHIC_KEYS : PERSPECTIVE_KEYS)
    if (key in from || key === 'viewport') Reflect.set(to, key, Reflect.get(from, key))
  to.layers.mask = from.layers.mask
  to.projectionMatrix.copy(from.projectionMatrix)
  to.projectionMatrixInverse.copy(from.projectionMatrix).invert()
}

/** Puts `to` where a camera was last drawn from, whatever rig holds that one. */
export function copyPlace(to: Object3D, from: Camera): void {
  world.copy(from.matrixWorldInverse).invert().decompose(to.position, to.quaternion, to.scale)
  to.up.copy(from.up)
}
