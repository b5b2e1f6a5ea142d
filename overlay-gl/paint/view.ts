import { type Camera, Matrix4, type Object3D, type RenderTarget, Vector3, Vector4 } from 'three'

const rotation = new Matrix4()

/** How the game looked at its scene in one render call. Copied at the call, since a game may move its camera after. */
export class View {
  scene!: Object3D
  camera!: Camera
  toCanvas = false
  target: RenderTarget | null = null
  /** Draw calls in that render call, and the share of the canvas's size that it covered. */
  calls = 0
  coverage = 0
  readonly viewMatrix = new Matrix4()
  readonly projection = new Matrix4()
  /** Where the picture lies on the canvas, in device pixels from the bottom left. */
  readonly viewport = new Vector4()
  readonly #eye = new Vector3()
  readonly #clip = new Matrix4()
  #near: number | undefined
  #settled = false

  get eye(): Vector3 {
    if (!this.#settled) this.#settle()
    return this.#eye
  }

  /**
   * From an offset to `eye`, to clip x, clip y, the distance past the near plane, and w. The projection's own z is left
   * out, so reversed and logarithmic depth need no case of their own.
   */
  get clip(): Matrix4 {
    if (!this.#settled) this.#settle()
    return this.#clip
  }

  capture(scene: Object3D, camera: Camera): void {
    this.scene = scene
    this.camera = camera
    this.#settled = false
    this.#near = (camera as { near?: number }).near
    this.viewMatrix.copy(camera.matrixWorldInverse)
    this.projection.copy(camera.projectionMatrix)
  }

  #settle(): void {
    this.#settled = true
    this.#eye.setFromMatrixPosition(rotation.copy(this.viewMatrix).invert())
    const turn = rotation.copy(this.viewMatrix).setPosition(0, 0, 0).elements
    const clip = this.#clip.multiplyMatrices(this.projection, rotation).elements
    const near = this.#near
    for (let i = 2; i < 12; i += 4) clip[i] = near === undefined ? clip[i + 1] : -turn[i]
    clip[14] = near === undefined ? clip[15] - 1e-4 : -near
  }
}
