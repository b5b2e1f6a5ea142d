// Drawing an object that the game has disposed uploads it again. three listens for `dispose` on whatever it uploads, so the
// listeners that a draw adds are those that free what it uploaded. Only they are called, and none of the game's.
import type { BufferGeometry, DirectionalLight, Material, Object3D, ShaderMaterial, SkinnedMesh, Texture } from 'three'

type Listener = (event: { type: 'dispose'; target: object }) => void

const listenersOf = (resource: object): readonly Listener[] =>
  (resource as { _listeners?: { dispose?: Listener[] } })._listeners?.dispose ?? []

function texturesIn(values: readonly unknown[]): Texture[] {
  return (values.flat() as (Texture | null)[]).filter((value): value is Texture => value?.isTexture === true)
}

function partsOfMaterial(material: Material): object[] {
  const uniforms = Object.values((material as ShaderMaterial).uniforms ?? {}).map((uniform) => uniform?.value)
  return [material, ...texturesIn([...Object.values(material), ...uniforms])]
}

function resourcesOf(object: Object3D): object[] {
  const { geometry, material, skeleton, customDepthMaterial, customDistanceMaterial } = object as SkinnedMesh
  const { shadow } = object as DirectionalLight
  const materials = [material, customDepthMaterial, customDistanceMaterial].flat().filter((each) => each?.isMaterial)
  const parts = [object, geometry, skeleton?.boneTexture, shadow?.map, shadow?.mapPass].filter(Boolean) as object[]
  return [...parts, ...texturesIn(Object.values(object)), ...(materials as Material[]).flatMap(partsOfMaterial)]
}

/** False for a mesh whose data is gone, since it was dropped after its upload or by `dispose`. */
export function canBeDrawnAgain(object: Object3D): boolean {
  const { geometry } = object as SkinnedMesh
  if ((object as { _matricesTexture?: unknown })._matricesTexture === null) return false
  if (!geometry?.isBufferGeometry || listenersOf(geometry).length > 0) return true
  return [...Object.values(geometry.attributes), geometry.index].every((attribute) => !attribute || attribute.array)
}

/** Freeing a geometry frees its attributes, which another may still use. */
function freeGeometry(geometry: BufferGeometry, inUse: ReadonlySet<unknown>, free: () => void): void {
  const { attributes, index } = geometry
  geometry.attributes = Object.fromEntries(Object.entries(attributes).filter(([, each]) => !inUse.has(bufferOf(each))))
  if (inUse.has(index)) geometry.index = null
  try {
    free()
  } finally {
    Object.assign(geometry, { attributes, index })
  }
}

const bufferOf = (attribute: object): unknown => (attribute as { data?: unknown }).data ?? attribute

/** What was uploaded only to show objects that have left the scene. */
export class Revived {
  readonly #added = new Map<object, Listener[]>()

  /** Call before the objects are drawn, and the result after. */
  watch(objects: readonly Object3D[]): () => void {
    const before = new Map(objects.flatMap(resourcesOf).map((resource) => [resource, [...listenersOf(resource)]]))
    return () => {
      for (const resource of new Set(objects.flatMap(resourcesOf))) {
        const added = listenersOf(resource).filter((listener) => !before.get(resource)?.includes(listener))
        if (added.length > 0) this.#added.set(resource, [...(this.#added.get(resource) ?? []), ...added])
      }
    }
  }

  /** Frees it, except for what `scenes` use. */
  free(scenes: readonly Object3D[]): void {
    if (this.#added.size === 0) return
    const inUse = new Set<unknown>()
    for (const scene of scenes) scene.traverse((object) => addUsed(object, inUse))
    for (const [target, listeners] of this.#added) {
      if (inUse.has(target)) continue
      const free = (): void => {
        for (const listener of listeners)
          if (listenersOf(target).includes(listener)) listener.call(target, { type: 'dispose', target })
      }
      if ('isBufferGeometry' in target) freeGeometry(target as BufferGeometry, inUse, free)
      else free()
    }
    this.#added.clear()
  }
}

function addUsed(object: Object3D, inUse: Set<unknown>): void {
  const { geometry, material } = object as SkinnedMesh
  inUse.add(object)
  if (geometry?.isBufferGeometry && !inUse.has(geometry)) {
    inUse.add(geometry).add(geometry.index)
    for (const attribute of Object.values(geometry.attributes)) inUse.add(bufferOf(attribute))
  }
  for (const each of [material].flat())
    if (each?.isMaterial && !inUse.has(each)) for (const part of partsOfMaterial(each)) inUse.add(part)
}
