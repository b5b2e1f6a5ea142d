// What a game has made of a material of `WebGPURenderer`, whose shader is built from nodes.
import type { Material, Mesh, Object3D, Plane } from 'three'

const BUILT_IN =
  /^(Mesh(Basic|Standard|Physical|Lambert|Phong|Toon|Matcap|Normal|SSS)|Line(Basic|Dashed|2)|Points|Sprite|Shadow)?NodeMaterial$/

/** three has this only for `WebGPURenderer`, which clips by it and not by a material's planes. */
interface ClippingGroup extends Object3D {
  readonly enabled: boolean
  readonly clipIntersection: boolean
  readonly clippingPlanes: readonly Plane[]
}

/** A class of the game's own can replace any step of the shader. */
const isOfOwnClass = (material: Material): boolean =>
  'isNodeMaterial' in material && !(Object.hasOwn(material.constructor, 'type') && BUILT_IN.test(material.type))

/** Whether the game may have replaced one of some slots, such as `color` for `colorNode`. Without any, of all slots. */
export function hasOwnNode(material: Material, ...slots: string[]): boolean {
  const keys = slots.length > 0 ? slots.map((slot) => `${slot}Node`) : Object.keys(material)
  return isOfOwnClass(material) || keys.some((key) => key.endsWith('Node') && Reflect.get(material, key))
}

export function isMovedByNodes(mesh: Mesh, material: Material): boolean {
  if (hasOwnNode(material, 'position', 'vertex', 'geometry', 'scale', 'rotation', 'size')) return true
  // These turn any geometry to the camera, and the first gives it a size in pixels.
  if ('isPointsNodeMaterial' in material) return !('isPoints' in mesh)
  return 'isSpriteNodeMaterial' in material && !('isSprite' in mesh)
}

/** Whether a compute shader can write its vertices, its instances or its counts. */
export function isComputed({ geometry, instanceMatrix }: Mesh & { instanceMatrix?: object }): boolean {
  const isStorage = (attribute: object | null | undefined): boolean =>
    Boolean(attribute && ('isStorageBufferAttribute' in attribute || 'isStorageInstancedBufferAttribute' in attribute))
  return Boolean(geometry.indirect) || [geometry.attributes.position, geometry.index, instanceMatrix].some(isStorage)
}

/** The groups that clip an object. */
export function clippingGroupsOf(object: Object3D): ClippingGroup[] {
  const groups: ClippingGroup[] = []
  for (let up = object.parent; up; up = up.parent) {
    if ('isClippingGroup' in up && (up as Object3D as ClippingGroup).enabled)
      groups.push(up as Object3D as ClippingGroup)
  }
  return groups
}
