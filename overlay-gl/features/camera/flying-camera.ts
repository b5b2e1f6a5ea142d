import { Box3, type Camera, MathUtils, Matrix4, type Object3D, Sphere, Vector3 } from 'three'
import { treeBounds } from '../../../engine/bounds/object-bounds.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import { upcomingWorldMatrix } from '../../../engine/bounds/world-matrix.ts'
import { type CameraCopy, copyPlace, copyProjection, isFlat, newCamera } from './camera-copy.ts'

/** A focused object's bounding sphere takes this share of the picture's shorter side. */
const FOCUS_SHARE = 0.6
const MAX_ZOOM = 1e4
const vector = new Vector3()
const matrix = new Matrix4()

/** A place of our own to look from, with the projection of the game's camera. It is in no scene. */
export class FlyingCamera {
  /**
   * The perspective camera holds the position and rotation for both. They are reused, since three and mirrors keep a
   * target or a camera for each camera they meet.
   */
  readonly #perspective = newCamera(false)
  readonly #flat = newCamera(true)
  /** Coming nearer changes nothing in an orthographic picture, so there it zooms. */
  #zoom = 1
  #isFlat = false
  #focus: { readonly object: Object3D; readonly offset: Vector3 } | null = null

  startAt(gameCamera: Camera): void {
    copyPlace(this.#perspective, gameCamera)
    this.#isFlat = isFlat(gameCamera)
    this.#zoom = 1
    this.#focus = null
  }

  /** Brings the camera up to date with its place, its focus and the game's projection. */
  cameraLike(gameCamera: Camera): CameraCopy {
    const place = this.#perspective
    if (this.#focus) place.position.copy(placeOf(this.#focus.object)).add(this.#focus.offset)
    this.#isFlat = isFlat(gameCamera)
    const camera = this.#isFlat ? this.#flat : place
    copyProjection(camera, gameCamera)
    if (this.#isFlat) {
      camera.position.copy(place.position)
      camera.quaternion.copy(place.quaternion)
      camera.scale.copy(place.scale)
      camera.zoom *= this.#zoom
      camera.projectionMatrix.premultiply(matrix.makeScale(this.#zoom, this.#zoom, 1))
      camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert()
    }
    camera.updateMatrixWorld()
    return camera
  }

  lookFrom(eye: Vec3, target: Vec3): void {
    this.#perspective.position.copy(eye)
    this.#perspective.lookAt(target.x, target.y, target.z)
    this.#zoom = 1
  }

  /** Frames an object from the direction in which the camera looks now, and follows it. */
  focus(object: Object3D, gameCamera: Camera): void {
    const { center, radius } = treeBounds(object, new Box3()).getBoundingSphere(new Sphere())
    const { near, far } = this.cameraLike(gameCamera)
    const { elements } = gameCamera.projectionMatrix
    const scale = Math.max(Math.abs(elements[0]), Math.abs(elements[5]))
    const fitting = radius * Math.hypot(1, scale / FOCUS_SHARE)
    // Where the whole of it does not fit in the camera's range, its middle does.
    const distance = Math.min(Math.max(this.#isFlat ? 3 * radius : fitting, radius + 2 * near), 0.9 * far)
    if (this.#isFlat && radius > 0) this.#zoom = FOCUS_SHARE / (radius * scale)
    const offset = new Vector3(0, 0, distance).applyQuaternion(this.#perspective.quaternion).add(center)
    this.#perspective.position.copy(offset)
    this.#focus = { object, offset: offset.sub(placeOf(object)) }
  }

  /** Stops following the object, and leaves the camera where it is. */
  unfocus(): void {
    this.#focus = null
  }

  /** Flies for a time along each axis: to its right, up in the world, and ahead. */
  fly(right: number, up: number, ahead: number, speed: number): void {
    const place = this.#perspective
    place.translateX(right * speed)
    if (this.#isFlat) {
      place.translateY(up * speed)
      this.#zoom = MathUtils.clamp(this.#zoom * Math.exp(ahead), 1 / MAX_ZOOM, MAX_ZOOM)
    } else {
      place.position.addScaledVector(vector.copy(place.up).normalize(), up * speed)
      place.translateZ(-ahead * speed)
    }
  }

  /** In radians. It stops at straight up and straight down. */
  turn(right: number, down: number): void {
    const place = this.#perspective
    const up = place.up.clone().normalize()
    const pitch = Math.PI / 2 - vector.set(0, 0, -1).applyQuaternion(place.quaternion).angleTo(up)
    place.rotateX(MathUtils.clamp(pitch - down, -Math.PI / 2, Math.PI / 2) - pitch)
    place.rotateOnWorldAxis(up, -right)
  }
}

/** Where the next render will put an object. It writes no matrix of the game's. */
function placeOf(object: Object3D): Vector3 {
  return vector.setFromMatrixPosition(upcomingWorldMatrix(object, matrix))
}
