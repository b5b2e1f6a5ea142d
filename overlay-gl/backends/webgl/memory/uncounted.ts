import type { BufferAttribute, BufferGeometry, InstancedMesh, RenderTarget, Texture, WebGLRenderer } from 'three'
import { storeOf } from '../../../../engine/bounds/geometry-bounds.ts'
import { colorsOf } from '../../../../engine/profiling/texture-sizes.ts'
import type { Attribute, Owner } from '../../memory/owner.ts'
import type { Allocations } from './allocations.ts'
import { estimateRenderbuffers, estimateTexture } from './estimates.ts'

/** The attributes whose buffers an object owns. */
export function attributesOf(object: BufferGeometry | InstancedMesh): Attribute[] {
  const all =
    'instanceMatrix' in object
      ? [object.instanceMatrix, object.instanceColor]
      : [object.index, ...Object.values(object.attributes)]
  return all.filter((attribute) => !!attribute)
}

/** three listens for the disposal of each geometry and instanced mesh that it has uploaded. */
export const isUploaded = (object: object): boolean =>
  Boolean((object as { _listeners?: { dispose?: unknown[] } })._listeners?.dispose?.length)

export interface Estimate {
  readonly owner: Owner
  /** NaN where the object no longer tells. */
  readonly bytes: number
  /** How many GL textures it stands for. */
  readonly textures: number
}

/** Remembers the objects with memory that no counted call allocated, from when one is found until it is disposed of. */
export class Uncounted {
  readonly #renderer: WebGLRenderer
  readonly #allocations: Allocations
  readonly #found = new Set<Owner>()
  /** A texture's bytes as last known, since its image may be closed or dropped later. */
  readonly #textureBytes = new WeakMap<object, number>()

  constructor(renderer: WebGLRenderer, allocations: Allocations) {
    this.#renderer = renderer
    this.#allocations = allocations
  }

  /** Takes in what the scenes in use hold now, and estimates all that is still on the GPU. */
  estimate(candidates: Iterable<Owner>): Estimate[] {
    // With no geometry from before, a listener is that of another renderer, or of a context that was lost.
    const hadGeometries = this.#allocations.before.geometries > 0
    for (const owner of candidates)
      if (hadGeometries || owner.role === 'texture' || owner.role === 'target') this.#found.add(owner)
    const estimates: Estimate[] = []
    const shared = new Set<object>()
    // A target takes its textures before they can be listed by themselves.
    const owners = [...this.#found].sort((a, b) => Number(b.role === 'target') - Number(a.role === 'target'))
    for (const owner of owners) {
      const object = owner.object.deref()
      const parts = object ? this.#partsOf(object, owner) : []
      if (parts.length === 0) this.#found.delete(owner)
      const own = parts.filter(([key]) => !shared.has(key))
      for (const [key] of own) shared.add(key)
      if (own.length === 0) continue
      const bytes = own.reduce((sum, part) => sum + part[1], 0)
      estimates.push({ owner, bytes, textures: own.filter(([key]) => key instanceof WebGLTexture).length })
    }
    return estimates
  }

  /** Each uncounted GL object or attribute, with its bytes. */
  #partsOf(object: object, { role }: Owner): [object, number][] {
    const { byHandle, owners } = this.#allocations
    if (role === 'geometry' || role === 'instances') return this.#buffersOf(object as BufferGeometry)
    const target = object as RenderTarget
    const textures = role === 'texture' ? [object as Texture] : [...colorsOf(target), target.depthTexture]
    const parts = textures.flatMap((texture) => (texture ? this.#imageOf(texture) : []))
    if (role === 'target') parts.push(...estimateRenderbuffers(target, owners.propertiesOf(target), this.#renderer))
    return parts.filter(([handle]) => !byHandle.has(handle))
  }

  #imageOf(texture: Texture): [object, number][] {
    const handle = this.#allocations.owners.propertiesOf(texture).__webglTexture
    if (!handle || this.#allocations.byHandle.has(handle)) return []
    const bytes = this.#textureBytes.get(handle) || estimateTexture(texture, this.#renderer)
    this.#textureBytes.set(handle, bytes)
    return [[handle, bytes]]
  }

  #buffersOf(object: BufferGeometry | InstancedMesh): [object, number][] {
    const { owners } = this.#allocations
    if (!isUploaded(object)) return []
    return attributesOf(object)
      .filter((attribute) => !('isGLBufferAttribute' in attribute))
      .map(storeOf)
      .filter((store) => !owners.byAttribute.has(store))
      .map((store) => [
        store,
        store.array?.byteLength ?? 4 * store.count * ((store as BufferAttribute).itemSize ?? NaN),
      ])
  }
}
