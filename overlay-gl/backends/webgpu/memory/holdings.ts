import type { BufferGeometry, InstancedMesh, Object3D, RenderTarget, Texture } from 'three'
import { storeOf } from '../../../../engine/bounds/geometry-bounds.ts'
import { givenName } from '../../../../engine/base/text.ts'
import { colorsOf, texelBytes } from '../../../../engine/profiling/texture-sizes.ts'
import { type Attribute, type Owner, ownerFinder } from '../../memory/owner.ts'
import { estimateTexture } from '../../webgl/memory/estimates.ts'
import type { Binding, Managed, ShaderNode } from './internals.ts'
import type { Allocation, Ledger } from './ledger.ts'

const isStorage = (attribute: object): boolean =>
  'isStorageBufferAttribute' in attribute || 'isStorageInstancedBufferAttribute' in attribute

const byteLength = (array: unknown): number => (array as ArrayBufferView | undefined)?.byteLength ?? NaN

/** Gives allocations their owners, from three's record of the handles of each object. Each claim returns them. */
export class Holdings {
  readonly ownerOf = ownerFinder()
  readonly #uniformsOwnerOf = ownerFinder()
  readonly #renderer: Managed
  readonly #ledger: Ledger

  constructor(renderer: Managed, ledger: Ledger) {
    this.#renderer = renderer
    this.#ledger = ledger
  }

  /** A texture that has no image yet borrows a placeholder, and has none. */
  handlesOf(object: object | null | undefined): object[] {
    if (!object || this.#renderer._textures.data.get(object)?.isDefaultTexture) return []
    const data = this.#renderer.backend.data.get(object) ?? {}
    return [...new Set(Object.values(data).flat().filter(this.#ledger.isHandle))]
  }

  /** For handles that three drops without destroying them. */
  forget(object: object): void {
    const { live, byHandle } = this.#ledger
    for (const handle of this.handlesOf(object)) live.delete(byHandle.get(handle)!)
  }

  hasBuffers({ attributes }: BufferGeometry): boolean {
    return Object.values(attributes).some((attribute) => this.handlesOf(storeOf(attribute)).length > 0)
  }

  claimGeometry(geometry: BufferGeometry, user: Object3D): Allocation[] {
    const attributes = [
      ...Object.values(geometry.attributes),
      geometry.index,
      geometry.indirect,
      this.#renderer._geometries.wireframes.get(geometry),
    ]
    return attributes.flatMap((one) => this.#claimBuffer(one, () => this.ownerOf(geometry, 'geometry', user)))
  }

  /** For an attribute that is not its geometry's: that of an instanced mesh, or of a node. */
  claimAttribute(attribute: Attribute | null | undefined, user: Object3D): Allocation[] {
    if (attribute && isStorage(attribute) && !isInstanceData(attribute.array, user))
      return this.claimStorage(attribute, user)
    return this.#claimBuffer(attribute, () => this.ownerOf(user, 'instances', user))
  }

  claimStorage(attribute: Attribute, user?: Object3D, node?: ShaderNode): Allocation[] {
    const claimed = this.#claimBuffer(attribute, () => this.ownerOf(attribute, 'storage buffer', user))
    // A buffer is mostly computed before it is drawn, and its node has the name more often than its attribute.
    if (claimed[0]?.owner?.role === 'storage buffer') {
      const owner = this.ownerOf(attribute, 'storage buffer', user)
      owner.name ||= givenName(node)
    }
    return claimed
  }

  /** `holder` is the object or the compute node that it belongs to. `user` is set for an object of a scene. */
  claimUniforms(binding: Binding, holder: object, user?: Object3D): Allocation[] {
    return this.#claim(
      binding,
      () => byteLength(binding.buffer),
      () => {
        if (binding.groupNode?.shared) return this.#uniformsOwnerOf(SHARED, 'uniform buffer')
        if (user && isInstanceData(binding.buffer, user)) return this.ownerOf(user, 'instances', user)
        return this.#uniformsOwnerOf(holder, 'uniform buffer', user)
      },
    )
  }

  claimTexture(texture: Texture, user?: Object3D): Allocation[] {
    const { renderTarget } = texture
    const owner = (): Owner =>
      renderTarget ? this.ownerOf(renderTarget, 'target') : this.ownerOf(texture, 'texture', user)
    const claimed = this.#claim(texture, () => estimateTexture(texture, this.#renderer), owner)
    if (claimed.length === 0) return claimed
    claimed[0].isTexture = true
    // A texture is uploaded before its first user is known.
    if (claimed[0].owner?.role === 'texture') owner()
    return claimed
  }

  claimTarget(target: RenderTarget): Allocation[] {
    const colors = colorsOf(target)
    const depth = this.#renderer._textures.data.get(target)?.depthTexture
    const { depthRenderbuffer } = this.#renderer.backend.data.get(target) ?? {}
    const estimate = (handle: object): number =>
      target.width *
      target.height *
      this.samplesOf(target.samples) *
      (handle === depthRenderbuffer ? 4 : texelBytes(colors[0]))
    const owner = this.ownerOf(target, 'target')
    const claimed = [
      ...[...colors, depth].flatMap((texture) => (texture ? this.claimTexture(texture) : [])),
      ...this.#claim(target, estimate, () => owner),
    ]
    for (const allocation of claimed) if (allocation.owner?.role !== 'target') allocation.owner = owner
    return claimed
  }

  /** The depth and the multisampled colours that three makes for drawing to a WebGPU canvas. */
  claimCanvas(): Allocation[] {
    const { _canvasTarget, backend } = this.#renderer
    const { colorBuffer, colorTexture, depthTexture } = _canvasTarget ?? backend.textureUtils
    const handles = [colorBuffer, ...this.handlesOf(colorTexture), ...this.handlesOf(depthTexture)]
    return handles.filter(this.#ledger.isHandle).map((handle) => this.#ledger.adopt(handle, () => NaN))
  }

  /** How many samples the GPU grants. */
  samplesOf(asked: number): number {
    const { backend } = this.#renderer
    if (backend.isWebGPUBackend) return asked >= 4 ? 4 : 0
    return asked && Math.min(asked, backend.gl.getParameter(backend.gl.MAX_SAMPLES))
  }

  #claimBuffer(attribute: Attribute | null | undefined, owner: () => Owner): Allocation[] {
    if (!attribute) return []
    const store = storeOf(attribute)
    const claimed = this.#claim(store, () => byteLength(store.array), owner)
    for (const allocation of claimed) allocation.isAttribute = true
    return claimed
  }

  #claim(object: object, estimate: (handle: object) => number, owner: () => Owner): Allocation[] {
    return this.handlesOf(object).map((handle) => {
      const allocation = this.#ledger.adopt(handle, () => estimate(handle))
      allocation.owner ??= owner()
      return allocation
    })
  }
}

/** Stands for the uniforms that all objects of a pass share, such as the camera's. */
const SHARED = { name: 'shared' }

/** r180 puts a mesh's instances into buffers of its own, over the same arrays. */
function isInstanceData(array: unknown, user: Object3D): boolean {
  const { instanceMatrix, instanceColor } = user as InstancedMesh
  return Boolean(instanceMatrix) && (array === instanceMatrix.array || array === instanceColor?.array)
}
