import { Box2, Box3, type Camera, type Object3D, Vector2, Vector3, type WebGLRenderer } from 'three'
import { pictureBox } from '../base/picture-box.ts'
import { treeBounds } from '../draw/object-bounds.ts'

export type Point = readonly [x: number, y: number, z: number]

/** What the game is drawn with. */
export interface Stage {
  readonly renderer: WebGLRenderer
  readonly scene: Object3D
  /** All scenes whose picture reaches the canvas, the main one first. */
  readonly scenes?: readonly Object3D[]
  readonly camera: Camera
  /** Where the picture lies, as shares of the canvas from its bottom left. By default, all over it. */
  readonly viewport?: { readonly x: number; readonly y: number; readonly width: number; readonly height: number }
}

/** CSS pixels from the canvas's top left, before any CSS transform or zoom. */
export interface ScreenRect {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

export const WHOLE_CANVAS = { x: 0, y: 0, width: 1, height: 1 }

/** Give an object this as its `userData`, and captures and picks leave it out. */
export const gizmoUserData = { wirehudGizmo: true }

export const isGizmo = (object: Object3D): boolean => object.userData.wirehudGizmo === true

const box = /* @__PURE__ */ new Box3()
const corner = /* @__PURE__ */ new Vector3()
const projected = /* @__PURE__ */ new Vector2()
const onScreen = /* @__PURE__ */ new Box2()

/** Undefined for an object that draws nothing, or lies behind the camera. */
export function screenRectOf(
  object: Object3D,
  { renderer, camera, viewport = WHOLE_CANVAS }: Stage,
): ScreenRect | undefined {
  const { min, max } = treeBounds(object, box)
  if (box.isEmpty()) return undefined
  onScreen.makeEmpty()
  let behind = 0
  for (let i = 0; i < 8; i++) {
    corner
      .set((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z)
      .applyMatrix4(camera.matrixWorldInverse)
    if (corner.z >= 0 && 'isPerspectiveCamera' in camera) behind++
    const { x, y } = corner.applyMatrix4(camera.projectionMatrix)
    onScreen.expandByPoint(projected.set(x, y))
  }
  if (behind === 8) return undefined
  // A box that reaches behind the camera has no bounds on the screen.
  if (behind > 0) {
    onScreen.min.setScalar(-1)
    onScreen.max.setScalar(1)
  }
  const { x: left, y: low } = onScreen.min
  const { x: right, y: high } = onScreen.max
  const picture = pictureBox(renderer.domElement)
  const across = (x: number): number =>
    Math.round(picture.x + (viewport.x + ((x + 1) / 2) * viewport.width) * picture.width)
  const down = (y: number): number =>
    Math.round(picture.y + (1 - viewport.y - ((y + 1) / 2) * viewport.height) * picture.height)
  return { x: across(left), y: down(high), width: across(right) - across(left), height: down(low) - down(high) }
}
