// What a point of the canvas shows. Points go from -1 to 1 across and up.
import { type Camera, type Object3D, Raycaster, Vector2, Vector3 } from 'three'
import { quote } from '../base/text.ts'
import type { Vec3 } from '../draw/placement.ts'
import { stage, subject } from './current.ts'
import { exactPoint, pick } from './pick.ts'
import { type PixelPicker, pixelPicker } from './pixel-picker.ts'
import { type Stage, WHOLE_CANVAS } from './stage.ts'
import type { TreeNode } from './subject.ts'
import { rowOfObject } from './tree-rows.ts'

export interface Picked {
  readonly row: TreeNode
  readonly object: Object3D
  readonly instance: number | null
  /** It may build a mesh's tree, so call it only if the point is needed. */
  point(): Vec3
}

const plain = ({ x, y, z }: Vec3): Vec3 => ({ x, y, z })

/** Null unless the overlay is on the canvas that shows the subject. */
function gpu(): PixelPicker | null {
  const picker = pixelPicker()
  return picker && picker.canvas === stage()?.renderer.domElement ? picker : null
}

/** A ray that goes only as far as the camera sees. */
function rayThrough(camera: Camera, at: Vector2): Raycaster {
  const raycaster = new Raycaster()
  raycaster.layers = camera.layers
  raycaster.setFromCamera(at, camera)
  const { near = 0, far = Infinity } = camera as Camera & { near?: number; far?: number }
  const { origin, direction } = raycaster.ray
  const depthOf = (point: Vector3): number => -new Vector3().copy(point).applyMatrix4(camera.matrixWorldInverse).z
  const start = depthOf(origin)
  const perUnit = depthOf(direction.clone().add(origin)) - start
  origin.addScaledVector(direction, (near - start) / perUnit)
  raycaster.far = (far - near) / perUnit
  return raycaster
}

function byRay({ camera, viewport = WHOLE_CANVAS }: Stage, roots: Object3D[], x: number, y: number): Picked | null {
  const at = new Vector2((x + 1 - 2 * viewport.x) / viewport.width - 1, (y + 1 - 2 * viewport.y) / viewport.height - 1)
  const found = pick(roots, rayThrough(camera, at), (object) => rowOfObject(object)?.node)
  if (!found) return null
  const { object, instanceId, batchId, point } = found.hit
  return { row: found.owner, object, instance: instanceId ?? batchId ?? null, point: () => plain(point) }
}

/** Resolves when `pickAt` sees every pass of the frame. Null if it already does. */
export const preparePick = (): Promise<void> | null => gpu()?.prepare() ?? null

export function pickAt(x: number, y: number): Picked | null {
  if (!Number.isFinite(x) || !Number.isFinite(y))
    throw new Error(`a pick takes x and y from -1 to 1, got ${quote(x)} and ${quote(y)}`)
  // Asking for them also puts the engine's objects where they are drawn.
  const roots = subject().roots()
  const shown = stage()
  if (!shown || Math.abs(x) > 1 || Math.abs(y) > 1) return null
  const hit = gpu()?.pick(x, y)
  if (hit === undefined) return byRay(shown, roots, x, y)
  const row = hit && rowOfObject(hit.object)
  return row ? { row: row.node, object: hit.object, instance: hit.instance, point: () => plain(exactPoint(hit)) } : null
}

/** For a pointer that moves: it never waits for the GPU. Undefined while the GPU cannot be asked. */
export async function rowLaterAt(x: number, y: number): Promise<TreeNode | null | undefined> {
  const picker = gpu()
  if (!picker) return pickAt(x, y)?.row ?? null
  const object = await picker.pickLater(x, y)
  return object && (rowOfObject(object)?.node ?? null)
}
