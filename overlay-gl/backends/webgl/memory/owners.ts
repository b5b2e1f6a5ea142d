import type {
  BufferAttribute,
  BufferGeometry,
  InstancedMesh,
  Mesh,
  Object3D,
  RenderTarget,
  Texture,
  WebGLRenderer,
} from 'three'
import { storeOf } from '../../../../engine/bounds/geometry-bounds.ts'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { colorsOf } from '../../../../engine/profiling/texture-sizes.ts'
import type { RendererBackend } from '../../backend.ts'
import { type Attribute, ownerFinder } from '../../memory/owner.ts'
import type { Allocation } from './allocation-notes.ts'

export interface DrawHooks extends Pick<RendererBackend, 'onDraw'> {
  onLookup: ((object: unknown) => void) | null
  readonly drawn: Object3D | undefined
}

type Properties = { __webglTexture?: object; uniforms?: Record<string, { value: unknown }> }

/**
 * Finds the object behind each allocation, which the GL call does not name. From an allocation until the game's callback
 * returns, it follows the draw calls and three's look-ups. At other times it has no hook on them.
 */
export class Owners {
  /** The allocation of each attribute that has been matched with one. */
  readonly byAttribute = new WeakMap<object, Allocation>()
  /** three's record of the GL objects of a texture, a target or a material. No hook hears of this look-up. */
  readonly propertiesOf: (object: object) => Properties
  readonly ownerOf = ownerFinder()
  readonly #renderer: WebGLRenderer
  readonly #hooks: DrawHooks
  readonly #byHandle: WeakMap<object, Allocation>
  /** Buffers that await their owner, by the array that filled them. */
  readonly #byArray = new WeakMap<object, Allocation[]>()
  /** The same by the array's length, for a game that drops each array once it is uploaded. */
  readonly #byLength = new Map<number, Allocation[]>()
  readonly #undos: (() => void)[]
  #following: (() => void)[] = []
  #lookedUp: unknown
  /** How many buffers of the running callback await their owner. */
  #waiting = 0
  #endQueued = false
  /** Whether the running callback has allocated. */
  #allocated = false
  /** Whether an index came in a draw call that began too early to be heard. The next callback is then followed too. */
  #missedIndex = false

  constructor(renderer: WebGLRenderer, hooks: DrawHooks, byHandle: WeakMap<object, Allocation>) {
    this.#renderer = renderer
    this.#hooks = hooks
    this.#byHandle = byHandle
    this.propertiesOf = renderer.properties.get.bind(renderer.properties) as (object: object) => Properties
    this.#undos = (['initTexture', 'initRenderTarget'] as const)
      .filter((method) => method in renderer)
      .map((method) =>
        wrapMethod(renderer, method, (init) => (object: unknown) => {
          init(object as never)
          this.claimImages(object)
        }),
      )
  }

  bufferAllocated(allocation: Allocation, data: unknown): void {
    this.#follow()
    if (ArrayBuffer.isView(data)) {
      const { length } = data as Float32Array
      this.#waiting++
      this.#byArray.set(data, append(this.#byArray.get(data), allocation))
      this.#byLength.set(length, append(this.#byLength.get(length), allocation))
    }
    const drawn = this.#hooks.drawn as Mesh | undefined
    if (drawn?.geometry) {
      // An index is uploaded inside its draw call. So are a wireframe's index and a uniform buffer, which are no attributes.
      this.claimBuffers(drawn.geometry, drawn)
      allocation.owner ??= this.ownerOf(drawn.geometry, 'geometry', drawn)
    } else if (allocation.target === WebGL2RenderingContext.ELEMENT_ARRAY_BUFFER) this.#missedIndex = true
  }

  imageAllocated(): void {
    const heard = this.#following.length > 0
    this.#follow()
    if (heard) return this.claimImages(this.#lookedUp, this.#hooks.drawn)
    // The texture's look-up came too early to be heard. If a draw call uploads it, that call sets its material next.
    const undo = wrapMethod(this.#renderer.state, 'setMaterial', (setMaterial) => (material, ...rest) => {
      undo()
      for (const value of this.uniformValues(material)) this.claimImages(value)
      setMaterial(material, ...rest)
    })
    this.#following.push(undo)
  }

  uniformValues(material: object): unknown[] {
    return Object.values(this.propertiesOf(material).uniforms ?? {}).flatMap((uniform) => uniform?.value)
  }

  claimBuffers(geometry: BufferGeometry, user: Object3D): void {
    const { attributes, index } = geometry
    const { instanceMatrix, instanceColor } = user as InstancedMesh
    for (const name in attributes) this.#claimBuffer(attributes[name], geometry, user)
    this.#claimBuffer(index, geometry, user)
    this.#claimBuffer(instanceMatrix, user as InstancedMesh, user)
    this.#claimBuffer(instanceColor, user as InstancedMesh, user)
  }

  /** Gives a texture or a target its allocations. It passes over anything else. */
  claimImages(object: unknown, user?: Object3D): void {
    const texture = object as Texture | null
    const target = object as RenderTarget | null
    if (texture?.isTexture) {
      const allocation = this.#byHandle.get(this.propertiesOf(texture).__webglTexture!)
      if (allocation) allocation.owner ??= this.ownerOf(texture, 'texture', user)
    } else if (target?.isRenderTarget) {
      for (const allocation of this.allocationsOf(target))
        if (allocation.owner?.role !== 'target') allocation.owner = this.ownerOf(target, 'target')
    }
  }

  allocationsOf(target: RenderTarget): Allocation[] {
    return [target, ...colorsOf(target), target.depthTexture]
      .flatMap((part) => (part ? Object.values(this.propertiesOf(part)).flat() : []))
      .flatMap((handle) => this.#byHandle.get(handle) ?? [])
  }

  dispose(): void {
    this.#stopFollowing()
    for (const undo of this.#undos) undo()
  }

  #claimBuffer(attribute: Attribute | null | undefined, object: BufferGeometry | InstancedMesh, user: Object3D): void {
    if (!attribute) return
    const store = storeOf(attribute)
    const { array, count, stride, itemSize } = store as BufferAttribute & { stride?: number }
    if (!array && this.byAttribute.has(store)) return
    const waiting = array ? this.#byArray.get(array) : this.#byLength.get(count * (stride ?? itemSize))
    while (waiting?.at(-1)?.owner) waiting.pop()
    const allocation = waiting?.pop()
    if (!allocation) return
    allocation.owner = this.ownerOf(object, object === user ? 'instances' : 'geometry', user)
    allocation.isAttribute = true
    if (this.#following.length > 0) this.#waiting--
    this.byAttribute.set(store, allocation)
  }

  #follow(): void {
    this.#allocated = true
    this.#queueEnd()
    if (this.#following.length > 0) return
    const hooks = this.#hooks
    hooks.onLookup = (object) => {
      this.#queueEnd()
      if ((object as Texture | undefined)?.isTexture) this.#lookedUp = object
      this.claimImages(object, hooks.drawn)
    }
    this.#following = [
      hooks.onDraw(({ geometry, object }) => {
        if (this.#waiting > 0 || this.#missedIndex) this.claimBuffers(geometry, object)
      }),
    ]
  }

  #queueEnd(): void {
    if (!this.#endQueued) queueMicrotask(this.#callbackReturned)
    this.#endQueued = true
  }

  readonly #callbackReturned = (): void => {
    if (!this.#allocated || !this.#missedIndex) this.#stopFollowing()
    this.#endQueued = false
    this.#allocated = false
    this.#waiting = 0
    this.#lookedUp = undefined
    this.#byLength.clear()
  }

  #stopFollowing(): void {
    for (const undo of this.#following.splice(0)) undo()
    this.#hooks.onLookup = null
    this.#missedIndex = false
  }
}

function append<T>(list: T[] = [], item: T): T[] {
  list.push(item)
  return list
}
