import type { BufferGeometry, InstancedMesh, Mesh, Object3D } from 'three'
import { type Attribute, storeOf } from '../../../../engine/bounds/geometry-bounds.ts'
import type { WorkloadEvents } from '../../../backends/workload.ts'

const attributesOf = (mesh: Mesh, geometry: BufferGeometry): (Attribute | null | undefined)[] => [
  (mesh as InstancedMesh).instanceMatrix,
  (mesh as InstancedMesh).instanceColor,
  geometry.index,
  ...Object.values(geometry.attributes),
]

/** An amount, and the part of it that each object is known to have caused. */
export class Tally {
  total = 0
  readonly byObject = new Map<Object3D, number>()

  add(amount: number, object: Object3D | null | undefined): void {
    this.total += amount
    if (object && amount > 0) this.byObject.set(object, (this.byObject.get(object) ?? 0) + amount)
  }
}

/** What one frame uploaded, compiled and allocated. */
export class FrameWork implements WorkloadEvents {
  readonly buffers = new Tally()
  readonly textures = new Tally()
  readonly compiles = new Tally()
  /** The objects that were given a new buffer. */
  readonly allocators = new Set<Object3D>()
  /** How many more GPU objects there are than when the frame before ended. */
  added = 0
  #drawn: Mesh[] = []
  readonly #uploads = new Map<object, { bytes: number; allocates: boolean }>()

  draw(object: Object3D): void {
    this.#drawn.push(object as Mesh)
  }

  bufferUploaded(array: object, bytes: number, allocates: boolean): void {
    this.#uploads.set(array, { bytes: bytes + (this.#uploads.get(array)?.bytes ?? 0), allocates })
  }

  textureUploaded(bytes: number, cause: Object3D | null | undefined = this.#drawn.at(-1)): void {
    this.textures.add(bytes, cause)
  }

  compiled(cause: Object3D | null | undefined = this.#drawn.at(-1)): void {
    this.compiles.add(1, cause)
  }

  counted(change: number): void {
    this.added += change
  }

  /** three uploads attributes before the first draw call, so their owners are looked for among all that were drawn. */
  end(): void {
    const uploads = this.#uploads
    let last: BufferGeometry | undefined
    for (const mesh of this.#drawn) {
      if (uploads.size === 0) break
      if (!mesh.geometry || (mesh.geometry === last && !('instanceMatrix' in mesh))) continue
      last = mesh.geometry
      for (const attribute of attributesOf(mesh, last)) if (attribute) this.#claim(storeOf(attribute).array, mesh)
    }
    for (const { bytes } of uploads.values()) this.buffers.add(bytes, undefined)
    uploads.clear()
    this.#drawn = []
  }

  #claim(array: object, mesh: Mesh): void {
    const upload = this.#uploads.get(array)
    if (!upload) return
    this.#uploads.delete(array)
    this.buffers.add(upload.bytes, mesh)
    if (upload.allocates) this.allocators.add(mesh)
  }
}
