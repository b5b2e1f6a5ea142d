import {
  type ArrayCamera,
  type Camera,
  type Material,
  Matrix4,
  type Object3D,
  type RenderTarget,
  Vector3,
  Vector4,
} from 'three'

const rotation = new Matrix4()

/** The game's camera that each of the overlay's own stands in for. */
export const standsFor = new WeakMap<Camera, Camera>()

/** Sets `out` to where `box` lands when `from` is stretched onto `to`. */
export function mapBox(out: Vector4, box: Vector4, from: Vector4, to: Vector4): Vector4 {
  const scaleX = to.z / from.z
  const scaleY = to.w / from.w
  return out.set(to.x + (box.x - from.x) * scaleX, to.y + (box.y - from.y) * scaleY, box.z * scaleX, box.w * scaleY)
}

/** How the game looked at its scene in one render call. Copied at the call, since a game may move its camera after. */
export class View {
  /** Its place among the frame's views. Parts have -1. */
  readonly index: number
  scene!: Object3D
  /** The game's camera, also where a lens drew through another. The matrices are of the one that drew. */
  camera!: Camera
  near: number | undefined
  far: number | undefined
  /** The mask of the camera's layers. */
  layers = 1
  /** The scene's `overrideMaterial`, as in a depth or normal pass. */
  override: Material | null = null
  /** Null for the canvas. */
  target: RenderTarget | null = null
  /** Whether the picture lies flat on the canvas, directly or through later passes. A texture in the world does not. */
  reachesCanvas = false
  /** How much of a world it draws, in draw calls. A sky behind another view, or a weapon in front, has -1. */
  weight = 0
  /** Whether shapes are drawn through it. */
  shown = false
  /** Which of the backend's depth copies is this view's, or -1. */
  depthSlot = -1
  /** The `paneUnit` of its render call, or 0. */
  paneUnit = 0
  readonly viewMatrix = new Matrix4()
  readonly projection = new Matrix4()
  /** Where the picture lies in its target. All boxes are in device pixels from the bottom left. */
  readonly source = new Vector4()
  /** Where it lies on the canvas, and the part of that which the scissor lets through. */
  readonly viewport = new Vector4()
  readonly area = new Vector4()
  /** What shapes are drawn through in its place: the cameras of an ArrayCamera, or the part inside the scissor. */
  readonly parts: View[] = []
  /** Of the main view: every view or part that shapes are drawn through. */
  readonly panes: View[] = []
  readonly #eye = new Vector3()
  readonly #clip = new Matrix4()
  #settled = false

  constructor(index = -1) {
    this.index = index
  }

  get toCanvas(): boolean {
    return this.target === null
  }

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
    this.camera = standsFor.get(camera) ?? camera
    this.layers = camera.layers.mask
    this.#settled = false
    const { near, far, cameras } = camera as Partial<ArrayCamera>
    this.near = near
    this.far = far
    this.viewMatrix.copy(camera.matrixWorldInverse)
    this.projection.copy(camera.projectionMatrix)
    const { parts } = this
    parts.length = cameras?.length ?? 0
    for (let i = 0; i < parts.length; i++) {
      parts[i] ??= new View()
      parts[i].capture(scene, cameras![i])
      const { viewport } = cameras![i]
      const box = parts[i].source.copy(viewport ?? this.source)
      if (!viewport || this.paneUnit === 0) continue
      box.multiplyScalar(this.paneUnit).floor()
      box.y = this.source.w - box.y - box.w
    }
  }

  /** Fills `panes` from the frame's shown views. */
  gatherPanes(views: readonly View[]): void {
    let count = 0
    for (let i = 0; i < views.length; i++) {
      const { shown, parts, source, viewport, depthSlot } = views[i]
      if (shown && parts.length === 0) this.panes[count++] = views[i]
      for (let n = 0; shown && n < parts.length; n++) {
        mapBox(parts[n].viewport, parts[n].source, source, viewport).round()
        parts[n].depthSlot = depthSlot
        this.panes[count++] = parts[n]
      }
    }
    this.panes.length = count
  }

  #settle(): void {
    this.#settled = true
    this.#eye.setFromMatrixPosition(rotation.copy(this.viewMatrix).invert())
    const turn = rotation.copy(this.viewMatrix).setPosition(0, 0, 0).elements
    const clip = this.#clip.multiplyMatrices(this.projection, rotation).elements
    const { near } = this
    for (let i = 2; i < 12; i += 4) clip[i] = near === undefined ? clip[i + 1] : -turn[i]
    clip[14] = near === undefined ? clip[15] - 1e-4 : -near
  }
}
