// Sprites, points and wide lines face the camera, and may have a size in pixels. So their bounds depend on the view.
import { type Box3, type Material, Matrix4, type Mesh, type Sprite, Vector3 } from 'three'

export interface Viewpoint {
  readonly viewMatrix: Matrix4
  readonly projection: Matrix4
  /** The mask of the camera's layers. */
  readonly layers: number
  /** The heights of the viewport and of the canvas, in CSS pixels. */
  readonly height: number
  readonly canvasHeight: number
  /** False where each point is one pixel, whatever its material's size. */
  readonly sizesPoints?: boolean
}

export type Sized = Material & { size?: number; sizeAttenuation?: boolean; linewidth?: number; worldUnits?: boolean }

const step = new Matrix4()
const point = new Vector3()
const size = new Vector3()

const isPerspective = ({ projection }: Viewpoint): boolean => projection.elements[11] !== 0

/** The matrix that takes a sprite's geometry to the world, as its shader does. */
export function spriteMatrix(sprite: Sprite, matrixWorld: Matrix4, view: Viewpoint, out: Matrix4): Matrix4 {
  const { center, material } = sprite
  point.setFromMatrixPosition(matrixWorld).applyMatrix4(view.viewMatrix)
  size.setFromMatrixScale(matrixWorld).setZ(0)
  if (!material.sizeAttenuation && isPerspective(view)) size.multiplyScalar(Math.max(-point.z, 0))
  out.makeRotationZ(material.rotation || 0)
  out.scale(size).setPosition(point)
  out.multiply(step.makeTranslation(0.5 - center.x, 0.5 - center.y, 0))
  return out.premultiply(step.copy(view.viewMatrix).invert())
}

/** The box that holds a sprite from whatever side it is seen. */
export function spriteReach({ center }: Sprite, matrixWorld: Matrix4, out: Box3): Box3 {
  const { x, y } = size.setFromMatrixScale(matrixWorld)
  const radius = Math.hypot(x * (Math.abs(center.x - 0.5) + 0.5), y * (Math.abs(center.y - 0.5) + 0.5))
  if (radius > 0) out.expandByPoint(point.setFromMatrixPosition(matrixWorld)).expandByScalar(radius)
  return out
}

/** Whether an object's vertices are drawn with a size of their own. */
export const isWide = (mesh: Mesh): boolean => 'isPoints' in mesh || mesh.geometry.attributes.instanceEnd !== undefined

/** Grows the world box of points, or of a wide line's points, by their size. Without a view, a size in pixels is 0. */
export function addWidth(box: Box3, mesh: Mesh, view: Viewpoint | null | undefined): void {
  const material = mesh.material as Sized
  const isPoints = 'isPoints' in mesh
  if (isPoints && view?.sizesPoints === false) return
  const radius = ((isPoints ? material.size : material.linewidth) || 0) / 2
  const attenuated = isPoints && material.sizeAttenuation
  if (material.worldUnits || (attenuated && !view)) box.expandByScalar(radius)
  else if (view && !box.isEmpty()) {
    const e = view.viewMatrix.elements
    let pixels = radius
    if (isPerspective(view) && attenuated) pixels *= view.canvasHeight / 2
    else if (isPerspective(view)) {
      // A pixel is largest at the farthest corner.
      const { min, max } = box
      point.set(e[2] < 0 ? max.x : min.x, e[6] < 0 ? max.y : min.y, e[10] < 0 ? max.z : min.z)
      pixels *= Math.max(-point.applyMatrix4(view.viewMatrix).z, 0)
    }
    size.set(Math.abs(e[0]) + Math.abs(e[1]), Math.abs(e[4]) + Math.abs(e[5]), Math.abs(e[8]) + Math.abs(e[9]))
    box.expandByVector(size.multiplyScalar(Math.abs((2 * pixels) / view.height / view.projection.elements[5])))
  }
}
