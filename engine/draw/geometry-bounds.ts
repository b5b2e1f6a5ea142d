// three caches bounding boxes on the game's objects, where they go stale and affect its raycasts. So ours are cached
// here.
import { Box3, type BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute, Vector3 } from 'three'

type Attribute = BufferAttribute | InterleavedBufferAttribute

export interface GeometryBounds {
  readonly box: Box3
  /** For each bone, the box of the vertices it moves. */
  readonly boneBoxes: readonly (Box3 | undefined)[]
  /** For each morph target, how far it moves any vertex at full influence. */
  readonly morphReach: readonly number[]
}

const cache = new WeakMap<BufferGeometry, GeometryBounds & { position: Attribute; version: number; count: number }>()
const vertex = new Vector3()
const moved = new Vector3()

export const versionOf = (attribute: Attribute): number => ('data' in attribute ? attribute.data : attribute).version

/** The local bounds of the vertices that a geometry draws, measured again when its positions change. */
export function geometryBounds(geometry: BufferGeometry): GeometryBounds | null {
  const { position, skinIndex, skinWeight } = geometry.attributes
  if (!position?.array) return null
  const { start, count } = geometry.drawRange
  const known = cache.get(geometry)
  if (known?.position === position && known.version === versionOf(position) && known.count === count) return known

  const box = new Box3()
  const boneBoxes: Box3[] = []
  const targets = geometry.morphAttributes.position ?? []
  const morphReach = targets.map(() => 0)
  const end = geometry.index ? position.count : Math.min(position.count, start + count)
  for (let i = geometry.index ? 0 : start; i < end; i++) {
    box.expandByPoint(vertex.fromBufferAttribute(position, i))
    for (let k = 0; skinIndex && skinWeight && k < 4; k++) {
      if (!(skinWeight.getComponent(i, k) > 0)) continue
      const bone = skinIndex.getComponent(i, k)
      boneBoxes[bone] ??= new Box3()
      boneBoxes[bone].expandByPoint(vertex)
    }
    for (let t = 0; t < targets.length; t++) {
      moved.fromBufferAttribute(targets[t], i)
      morphReach[t] = Math.max(morphReach[t], geometry.morphTargetsRelative ? moved.length() : moved.distanceTo(vertex))
    }
  }
  const bounds = { box, boneBoxes, morphReach, position, version: versionOf(position), count }
  cache.set(geometry, bounds)
  return bounds
}
