import type { BufferGeometry, Material, Mesh, Object3D, Texture } from 'three'
import type { Census, Resource } from '../../../engine/profiling/memory-ledger.ts'
import { fileOf } from '../../../engine/log/log-format.ts'
import type { Resources } from '../../backends/backend.ts'
import type { RenderTargets } from '../../frame/render-targets.ts'
import { colorsOf, geometryBytes, sizeOf, targetBytes, textureBytes } from '../../../engine/profiling/texture-sizes.ts'

type Owned = BufferGeometry | Texture

interface Entry {
  readonly object: WeakRef<Owned>
  /** Textures with one source share their memory. */
  readonly key: string
  readonly fallbackName: string
  /** As last measured. It stays when the object is collected undisposed, which is what a leak is. */
  resource: Resource | null
}

function texturesOf(holder: Material | Object3D): Texture[] {
  const uniforms = Object.values((holder as { uniforms?: Record<string, { value: unknown }> }).uniforms ?? {})
  const values = [...Object.values(holder), ...uniforms.flatMap((uniform) => uniform?.value)]
  return values.filter((value) => value?.isTexture)
}

/** Keeps track of the geometries and textures on the GPU, from the first time each is drawn until it is disposed. */
export class MemoryCensus {
  readonly #gpu: Resources
  readonly #targets: RenderTargets
  readonly #entries = new Set<Entry>()
  #byObject = new WeakMap<object, Entry>()

  constructor(gpu: Resources, targets: RenderTargets) {
    this.#gpu = gpu
    this.#targets = targets
  }

  see(object: Owned, fallbackName = ''): void {
    if (this.#byObject.has(object)) return
    const key = 'source' in object ? object.source.uuid : object.uuid
    const entry: Entry = { object: new WeakRef(object), key, fallbackName, resource: null }
    this.#byObject.set(object, entry)
    this.#entries.add(entry)
    entry.resource = this.#measure(object, entry)
    object.addEventListener('dispose', this.#disposed)
  }

  /** Takes in what a scene uploaded while nothing was watching, and may not draw again soon. */
  seeScene(scene: Object3D): void {
    const holders = new Set<Material | Object3D>([scene])
    scene.traverse((object) => {
      const { geometry, material = [] } = object as Partial<Mesh>
      // three listens for the disposal of each geometry that it has uploaded.
      const uploaded = (geometry as { _listeners?: { dispose?: unknown[] } } | undefined)?._listeners?.dispose?.length
      if (geometry && uploaded) this.see(geometry, object.name)
      for (const one of [material].flat()) holders.add(one)
    })
    for (const texture of [...holders].flatMap(texturesOf)) this.see(texture)
  }

  take(): Census {
    const onGpu = (texture: Texture | null | undefined): boolean => !!texture && this.#gpu.isUploaded(texture)
    const resources = new Map<unknown, Resource>()
    const attachments = new Set<unknown>()
    for (const known of this.#targets.all) {
      const target = known.target!
      const textures = [...colorsOf(target), target.depthTexture].filter(onGpu)
      for (const texture of textures) attachments.add(texture)
      if (textures.length > 0) resources.set(known, { kind: 'targets', name: known.name, bytes: targetBytes(target) })
    }
    const targets = resources.size
    for (const entry of this.#entries) {
      const object = entry.object.deref()
      if (object) {
        const counts = 'isBufferGeometry' in object || (onGpu(object) && !attachments.has(object))
        entry.resource = counts ? this.#measure(object, entry) : null
      }
      if (entry.resource) resources.set(entry.key, entry.resource)
    }
    const held = this.#gpu.held()
    const programs = held.programs.map((name): Resource => ({ kind: 'programs', name, bytes: null }))
    const textures = Math.max(0, held.textures - attachments.size)
    const counts = { geometries: held.geometries, textures, targets, programs: programs.length }
    return { resources: [...resources.values(), ...programs], counts }
  }

  /** Takes its listeners off the game's objects. */
  clear(): void {
    for (const { object } of this.#entries) object.deref()?.removeEventListener('dispose', this.#disposed)
    this.#entries.clear()
    this.#byObject = new WeakMap()
  }

  readonly #disposed = ({ target }: { target: Owned }): void => {
    target.removeEventListener('dispose', this.#disposed)
    this.#entries.delete(this.#byObject.get(target)!)
    this.#byObject.delete(target)
  }

  #measure(object: Owned, { fallbackName }: Entry): Resource {
    if ('isBufferGeometry' in object) {
      return { kind: 'geometries', name: object.name || fallbackName || object.type, bytes: geometryBytes(object) }
    }
    const { width, height } = sizeOf(object)
    const url = (object.image as { src?: string } | null)?.src ?? ''
    const name = object.name || (/^(data|blob):/.test(url) ? '' : fileOf(url)) || `${width}×${height}`
    return { kind: 'textures', name, bytes: textureBytes(object) }
  }
}
