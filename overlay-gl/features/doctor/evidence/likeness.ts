import type { BufferGeometry, Color, Material, Texture } from 'three'
import { type Attribute, isReadable, storeOf } from '../../../../engine/bounds/geometry-bounds.ts'
import { digestOf } from '../../../backends/digest.ts'

/** What makes no difference to how a material draws. The colour is compared apart. */
const IGNORED = new Set(['uuid', 'id', 'name', 'version', 'userData', '_listeners', '__r3f', 'color'])
/** Deep enough for a uniform that is an array of structs. */
const MAX_DEPTH = 5
/** A longer string or array is not written out. */
const MAX_LENGTH = 64

/** Says which materials and geometries are interchangeable. Equal ones get equal numbers. In doubt, they differ. */
export class Likeness {
  readonly #numbers = new Map<unknown, number>()
  readonly #materials = new Map<Material, { exact: number; uncolored: number }>()
  readonly #geometries = new Map<BufferGeometry, number>()
  readonly #layouts = new Map<BufferGeometry, number>()
  readonly #digests = new Map<object, string>()
  readonly #imageOf: (texture: Texture) => object

  /** `imageOf` gives the same object for textures with the same texels and sampler. */
  constructor(imageOf: (texture: Texture) => object) {
    this.#imageOf = imageOf
  }

  /** The same number for the same object, or for equal strings. */
  numberOf(thing: unknown): number {
    const number = this.#numbers.get(thing) ?? this.#numbers.size
    this.#numbers.set(thing, number)
    return number
  }

  /** `uncolored` leaves out the colour, which instances can have their own of. */
  material(material: Material): { exact: number; uncolored: number } {
    let known = this.#materials.get(material)
    if (known) return known
    const values = material as unknown as Record<string, unknown>
    const parts = [this.numberOf(material.constructor), this.#key(material.userData, 1)]
    const keys = Object.keys(values)
    for (const key of keys) if (!IGNORED.has(key)) parts.push(this.#key(values[key], MAX_DEPTH))
    parts.push(this.numberOf(keys.filter((key) => !IGNORED.has(key)).join()))
    const uncolored = this.numberOf(parts.join())
    const exact = this.numberOf(`${uncolored} ${this.#key(values.color, 1)}`)
    const tints = (values.color as Color | undefined)?.isColor && !('isShaderMaterial' in material)
    known = { exact, uncolored: tints ? uncolored : exact }
    this.#materials.set(material, known)
    return known
  }

  /** Geometries of one layout can be merged. */
  layout(geometry: BufferGeometry): number {
    let layout = this.#layouts.get(geometry)
    if (layout !== undefined) return layout
    const attributes = Object.entries(geometry.attributes).map(
      ([name, { itemSize, normalized, array }]) => `${name} ${itemSize} ${normalized} ${array?.constructor.name}`,
    )
    layout = this.numberOf(`${geometry.index !== null} ${attributes.sort().join()}`)
    this.#layouts.set(geometry, layout)
    return layout
  }

  /** This reads all of its vertices. */
  geometry(geometry: BufferGeometry): number {
    let number = this.#geometries.get(geometry)
    if (number !== undefined) return number
    const { attributes, index, groups, drawRange } = geometry
    const contents = [
      index,
      ...Object.keys(attributes)
        .sort()
        .map((name) => attributes[name]),
    ]
    const parts = contents.map((attribute) => attribute && this.#contentOf(attribute))
    number = this.numberOf(`${this.layout(geometry)} ${JSON.stringify([groups, drawRange])} ${parts.join(' ')}`)
    this.#geometries.set(geometry, number)
    return number
  }

  #contentOf(attribute: Attribute): string {
    // A compute shader may have written a storage attribute since it was uploaded.
    const isStorage = 'isStorageBufferAttribute' in attribute || 'isStorageInstancedBufferAttribute' in attribute
    if (isStorage || !isReadable(attribute)) return `#${this.numberOf(attribute)}`
    const { array } = storeOf(attribute)
    const digest = this.#digests.get(array) ?? digestOf(array)
    this.#digests.set(array, digest)
    return 'data' in attribute ? `${digest} ${attribute.offset} ${attribute.data.stride}` : digest
  }

  #key(value: unknown, depth: number): string {
    if (typeof value === 'number' || typeof value === 'boolean' || value === null || value === undefined)
      return String(value)
    if (typeof value !== 'object' || depth === 0 || 'isNode' in value) return `#${this.numberOf(value)}`
    if ('isTexture' in value) {
      const { offset, repeat, center, rotation, matrix, channel, mapping, matrixAutoUpdate } = value as Texture
      const placing = matrixAutoUpdate ? [offset, repeat, center, rotation] : matrix
      return `[${this.numberOf(this.#imageOf(value as Texture))} ${channel} ${mapping} ${this.#key(placing, 2)}]`
    }
    if (Array.isArray(value)) {
      if (value.length <= MAX_LENGTH) return `[${value.map((item) => this.#key(item, depth - 1)).join()}]`
    } else if ('toArray' in value && typeof value.toArray === 'function') {
      return `[${value.toArray().join()}]`
    } else if (Object.getPrototypeOf(value) === Object.prototype) {
      const entries = Object.entries(value).map(([key, item]) => `${key}:${this.#key(item, depth - 1)}`)
      return `{${entries.join()}}`
    }
    return `#${this.numberOf(value)}`
  }
}
