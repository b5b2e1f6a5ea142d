// What some kinds of object have beside their place: a camera's projection, a light's colour, morph weights and instances.
import type { BatchedMesh, Camera, DataTexture, InstancedMesh, Light, Mesh, Object3D, Sphere } from 'three'
import type { Journal } from './journal.ts'
import { KeptArray } from './patch.ts'

/** Numbers that are read from an object, and written back to it, as one list. */
interface ListKind {
  /** Undefined for an object that has none. */
  read(object: Object3D): ArrayLike<number> | undefined
  write(object: Object3D, list: readonly number[]): void
}

/** A buffer or a texture with some words for each instance. */
export interface InstanceData {
  readonly source: { version: number; needsUpdate: boolean; updateRanges?: { start: number; count: number }[] }
  readonly array: Float32Array
  /** How many of the words are drawn. */
  readonly used: number
}

export const CAMERA_KEYS = ['fov', 'aspect', 'zoom', 'near', 'far', 'left', 'right', 'top', 'bottom']
export const LIGHT_KEYS = ['intensity', 'distance', 'decay', 'angle', 'penumbra']
export const COLOR_KEYS = ['r', 'g', 'b']

type Fields = Record<string, number>

/** Some properties of an object, or of a part of it. One that it lacks is NaN. */
function properties(keys: readonly string[], holderOf: (object: Object3D) => object | false | undefined): ListKind {
  return {
    read(object) {
      const holder = holderOf(object) as Fields | undefined
      return holder ? keys.map((key) => holder[key] ?? NaN) : undefined
    },
    write(object, list) {
      const holder = holderOf(object) as Fields
      for (const [i, key] of keys.entries()) if (typeof holder[key] === 'number') holder[key] = list[i]
    },
  }
}

function elements(arrayOf: (object: Object3D) => number[] | undefined): ListKind {
  return {
    read: arrayOf,
    write(object, list) {
      const array = arrayOf(object)!
      for (let i = 0; i < array.length && i < list.length; i++) array[i] = list[i]
    },
  }
}

/** Where a `BatchedMesh` keeps its instances. r160 has only `_visibility`, and r169 calls the list `_drawInfo`. */
interface BatchParts {
  _instanceInfo?: { visible: boolean; active: boolean }[]
  _drawInfo?: { visible: boolean; active: boolean }[]
  _visibility?: boolean[]
  _visibilityChanged: boolean
  _matricesTexture?: DataTexture | null
  _colorsTexture?: DataTexture | null
}

const VISIBLE = 1
const ACTIVE = 2

const batchVisibility: ListKind = {
  read(object) {
    if (!(object as BatchedMesh).isBatchedMesh) return undefined
    const { _instanceInfo, _drawInfo, _visibility } = object as unknown as BatchParts
    const instances = _instanceInfo ?? _drawInfo
    return (
      instances?.map(({ visible, active }) => (visible ? VISIBLE : 0) + (active ? ACTIVE : 0)) ??
      _visibility?.map(Number)
    )
  },
  write(object, list) {
    const batch = object as unknown as BatchParts & { _geometryInfo?: { active: boolean }[] }
    for (const [i, instance] of (batch._instanceInfo ?? batch._drawInfo ?? []).entries()) {
      const geometry = batch._geometryInfo?.[(instance as { geometryIndex?: number }).geometryIndex!]
      instance.visible = (list[i] & VISIBLE) !== 0
      instance.active = (list[i] & ACTIVE) !== 0 && geometry?.active !== false
    }
    const visibility = batch._visibility ?? []
    for (let i = 0; i < visibility.length; i++) visibility[i] = list[i] === VISIBLE
    batch._visibilityChanged = true
  },
}

export const LIST_KINDS = {
  camera: properties(CAMERA_KEYS, (object) => 'isCamera' in object && object),
  projection: elements((object) => (object as Camera).projectionMatrix?.elements),
  projectionInverse: elements((object) => (object as Camera).projectionMatrixInverse?.elements),
  light: properties(LIGHT_KEYS, (object) => 'isLight' in object && object),
  color: properties(COLOR_KEYS, (object) => 'isLight' in object && (object as Light).color),
  morphs: elements((object) => (object as Mesh).morphTargetInfluences),
  count: properties(['count'], (object) => 'isInstancedMesh' in object && object),
  matrixWorld: elements((object) => (object.matrixWorldAutoUpdate ? undefined : object.matrixWorld.elements)),
  batchVisibility,
}
export type ListName = keyof typeof LIST_KINDS
export const LIST_NAMES = Object.keys(LIST_KINDS) as ListName[]
export const INSTANCE_PARTS = ['matrices', 'colors'] as const
export type InstancePart = (typeof INSTANCE_PARTS)[number]

export function instanceDataOf(object: Object3D, part: InstancePart): InstanceData | undefined {
  const { isInstancedMesh, instanceMatrix, instanceColor, count } = object as InstancedMesh
  const { _matricesTexture, _colorsTexture } = object as unknown as BatchParts
  const attribute = part === 'matrices' ? instanceMatrix : instanceColor
  const texture = part === 'matrices' ? _matricesTexture : _colorsTexture
  const array = isInstancedMesh ? attribute?.array : texture?.image.data
  if (!(array instanceof Float32Array)) return undefined
  if (!isInstancedMesh) return { source: texture!, array, used: array.length }
  return { source: attribute!, array, used: Math.min(count * attribute!.itemSize, array.length) }
}

/** The bits of some floats, so that a NaN equals itself. */
export const wordsOf = ({ buffer, byteOffset, length }: Float32Array): Uint32Array =>
  new Uint32Array(buffer, byteOffset, length)

export function sameNumbers(a: ArrayLike<number> | undefined, b: ArrayLike<number> | undefined): boolean {
  if (!a || !b || a.length !== b.length) return a === b
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false
  return true
}

/** Whether an object of this kind always has details. */
export const hasDetails = (object: Object3D): boolean =>
  'isCamera' in object || 'isLight' in object || 'boundingSphere' in object

/** A copy of an object's details in one frame. */
export interface DetailValues {
  readonly lists: Readonly<Details['lists']>
  readonly instances: Readonly<Partial<Record<InstancePart, Uint32Array | undefined>>>
  readonly bounds: Sphere | null
}

/** One object's details in the frame that the journal is at. */
export class Details {
  readonly lists: Partial<Record<ListName, readonly number[] | undefined>> = {}
  readonly instances: Partial<Record<InstancePart, KeptArray<Uint32Array>>> = {}
  /** What instanced, batched and skinned meshes are culled by. */
  bounds: Sphere | null = null
  /** Each part's data as it was last read. It reaches the GPU only with a new version, so only then is it read again. */
  #read: Partial<Record<InstancePart, { source: unknown; version: number; used: number }>> = {}

  record(object: Object3D, journal: Journal): void {
    for (const name of LIST_NAMES) {
      const list = LIST_KINDS[name].read(object)
      if (sameNumbers(list, this.lists[name])) continue
      journal.set(this.lists, name, list && Array.from(list), 32 + 8 * (list?.length ?? 0))
    }
    const { boundingSphere } = object as InstancedMesh
    if (boundingSphere === undefined) return
    if (!boundingSphere || !this.bounds?.equals(boundingSphere))
      journal.set(this as Details, 'bounds', boundingSphere?.clone() ?? null, 160)
    for (const part of INSTANCE_PARTS) this.#recordInstances(object, part, journal)
  }

  copy(): DetailValues {
    const { matrices, colors } = this.instances
    const instances = { matrices: matrices?.values.slice(), colors: colors?.values.slice() }
    return { lists: { ...this.lists }, instances, bounds: this.bounds }
  }

  /** Call when the journal has dropped its newest frames. */
  forgetVersions(): void {
    this.#read = {}
  }

  #recordInstances(object: Object3D, part: InstancePart, journal: Journal): void {
    const data = instanceDataOf(object, part)
    if (!data) return
    const { source, array, used } = data
    const last = this.#read[part]
    if (last?.source === source && last.version === source.version && last.used >= used) return
    this.#read[part] = { source, version: source.version, used }
    const kept = this.instances[part]
    if (kept) journal.copy(kept, wordsOf(array), used)
    else journal.set(this.instances, part, new KeptArray(wordsOf(array).slice()))
  }
}
