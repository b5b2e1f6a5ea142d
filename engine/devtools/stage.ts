import type { Camera, Object3D, WebGLRenderer } from 'three'

export type Point = readonly [x: number, y: number, z: number]

/** What the overlay uses of three's `WebGPURenderer`. Its own type is in `three/webgpu`, which older releases lack. */
interface WebGPURenderer extends Pick<WebGLRenderer, 'domElement' | 'autoClear' | 'getPixelRatio'> {
  readonly isWebGPURenderer: true
  render(scene: Object3D, camera: Camera): unknown
  dispose(): unknown
}

export type GameRenderer = WebGLRenderer | WebGPURenderer

/** What the game is drawn with. */
export interface Stage {
  readonly renderer: WebGLRenderer
  readonly scene: Object3D
  /** All scenes whose picture reaches the canvas, the main one first. */
  readonly scenes?: readonly Object3D[]
  readonly camera: Camera
  /** The mask that the camera's layers had when it drew. By default, the one that they have now. */
  readonly layers?: number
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
