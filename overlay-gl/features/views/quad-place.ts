import {
  type Camera,
  type MeshBasicMaterial,
  type ShaderMaterial,
  type Sprite,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from 'three'
import type { DrawCall } from '../../backends/backend.ts'
import { areaOf } from '../../frame/view-picker.ts'

/** A mesh with more is a part of the world, and no screen. */
const MAX_VERTICES = 2048
const TOLERANCE = 0.005
export const UNIT = new Vector4(0, 0, 1, 1)

/** How a draw call shows a texture. */
export interface QuadPlace {
  /** Where the whole texture would land, in shares of the viewport. */
  readonly box: Vector4
  /** The part of the texture that is shown. */
  readonly shown: Vector4
}

const FILLS: QuadPlace = { box: UNIT, shown: UNIT }

export function intersect(a: Vector4, b: Vector4): Vector4 {
  const x = Math.max(a.x, b.x)
  const y = Math.max(a.y, b.y)
  const width = Math.min(a.x + a.z, b.x + b.z) - x
  const height = Math.min(a.y + a.w, b.y + b.w) - y
  return new Vector4(x, y, Math.max(width, 0), Math.max(height, 0))
}

export const isFlat = (camera: Camera): boolean => !('isPerspectiveCamera' in camera)

function boxAround(points: readonly Vector2[]): Vector4 {
  const min = points.reduce((least, point) => least.min(point), points[0].clone())
  const max = points.reduce((most, point) => most.max(point), points[0].clone())
  return new Vector4(min.x, min.y, max.x - min.x, max.y - min.y)
}

function cornersOf({ object, geometry, camera }: DrawCall): Vector2[] {
  const { position } = geometry.attributes
  const toClip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).multiply(object.matrixWorld)
  const center = 'isSprite' in object ? (object as Sprite).center : { x: 0.5, y: 0.5 }
  const offset = new Vector3(0.5 - center.x, 0.5 - center.y, 0)
  return Array.from({ length: position.count }, (_, i) => {
    const { x, y } = new Vector3().fromBufferAttribute(position, i).add(offset).applyMatrix4(toClip)
    return new Vector2((x + 1) / 2, (y + 1) / 2)
  })
}

/** The place of a texture that is shown upright and undistorted, or null. */
function uprightPlace(
  { geometry, material, samplesFromTop }: DrawCall,
  texture: Texture,
  corners: Vector2[],
): QuadPlace | null {
  const { uv } = geometry.attributes
  if (!uv?.array) return null
  const uvs = corners.map((_, i) => new Vector2(uv.getX(i), uv.getY(i)))
  if ((material as MeshBasicMaterial).map === texture) for (const point of uvs) point.applyMatrix3(texture.matrix)
  if (samplesFromTop) for (const point of uvs) point.y = 1 - point.y
  const [covered, shown] = [boxAround(corners), boxAround(uvs)]
  const size = new Vector2(covered.z / shown.z, covered.w / shown.w)
  const origin = new Vector2(covered.x - shown.x * size.x, covered.y - shown.y * size.y)
  const upright = uvs.every((point, i) => point.multiply(size).add(origin).distanceTo(corners[i]) < TOLERANCE)
  return upright ? { box: new Vector4(origin.x, origin.y, size.x, size.y), shown } : null
}

/** Where the draw call under way lays a texture flat on its viewport. Null if it is on a surface in the world. */
export function quadPlace(draw: DrawCall, texture: Texture): QuadPlace | null {
  const { position } = draw.geometry.attributes
  const count = position?.count ?? 0
  const { vertexShader } = draw.material as Partial<ShaderMaterial>
  // A shader that ignores the camera is a screen-filling pass.
  if (count <= 6 && vertexShader !== undefined && !/projectionMatrix|project_vertex/.test(vertexShader)) return FILLS
  // A game may drop an attribute's array once it is uploaded.
  if (!position?.array) return count <= 6 && isFlat(draw.camera) ? FILLS : null
  if (count === 0 || count > MAX_VERTICES || 'isInstancedMesh' in draw.object) return null
  const corners = cornersOf(draw)
  const covered = intersect(boxAround(corners), UNIT)
  const upright = uprightPlace(draw, texture, corners)
  // In perspective, a monitor that happens to face the camera is still a part of the world.
  if (!isFlat(draw.camera)) return areaOf(covered) > 0.9 ? upright : null
  return upright ?? (areaOf(covered) > 0.5 ? { box: covered, shown: UNIT } : null)
}
