// Hashes of what an object shows. They read the bits of each number, so the smallest difference counts.
import type { BatchedMesh, InstancedMesh, Mesh, Object3D, Texture } from 'three'

const numbers = /* @__PURE__ */ new Float64Array(16)
const halves = /* @__PURE__ */ new Int32Array(numbers.buffer)

export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e37_79b1)
  return product ^ (product >>> 15)
}

export function hashText(seed: number, text: string): number {
  let hash = mix(seed, text.length)
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i))
  return mix(hash, 1)
}

/** Hashes the first `count` of `numbers`. */
function mixNumbers(seed: number, count: number): number {
  let hash = seed
  for (let i = 0; i < count; i++) {
    // Processors differ in the bits that they give a NaN.
    const word = Number.isNaN(numbers[i]) ? -1 : halves[2 * i] ^ Math.imul(halves[2 * i + 1], 0x2c1b_3c6d)
    hash = mix(hash, word)
  }
  return hash
}

function hashList(seed: number, list: ArrayLike<number>, length: number): number {
  let hash = seed
  for (let from = 0; from < length; from += numbers.length) {
    const count = Math.min(numbers.length, length - from)
    for (let i = 0; i < count; i++) numbers[i] = list[from + i]
    hash = mixNumbers(hash, count)
  }
  return hash
}

export function hashTransform(seed: number, object: Object3D): number {
  if (!object.matrixAutoUpdate) return hashList(seed, object.matrix.elements, 16)
  const { position, quaternion, scale } = object
  numbers[0] = position.x
  numbers[1] = position.y
  numbers[2] = position.z
  numbers[3] = quaternion.x
  numbers[4] = quaternion.y
  numbers[5] = quaternion.z
  numbers[6] = quaternion.w
  numbers[7] = scale.x
  numbers[8] = scale.y
  numbers[9] = scale.z
  return mixNumbers(seed, 10)
}

export function hashMorphs(seed: number, object: Object3D): number {
  const weights = (object as Mesh).morphTargetInfluences
  return weights ? hashList(seed, weights, weights.length) : seed
}

/** The hash of a mesh's instances. It reads their matrices again only when three would upload them again. */
export class InstanceHash {
  #matrices: ArrayLike<number> | undefined
  #version = -1
  #length = -1
  #hash = 0

  static isFor(object: Object3D): boolean {
    return Boolean((object as InstancedMesh).isInstancedMesh || (object as BatchedMesh).isBatchedMesh)
  }

  of(object: Object3D): number {
    const {
      instanceMatrix,
      count,
      _matricesTexture: texture,
    } = object as InstancedMesh & { _matricesTexture?: Texture }
    if (instanceMatrix) {
      const { array, version } = instanceMatrix
      return mix(this.#ofMatrices(array, version, Math.min(16 * count, array.length)), count)
    }
    if (!texture) return 0
    const { data } = texture.image as { data: Float32Array }
    return this.#ofMatrices(data, texture.version, data.length)
  }

  #ofMatrices(matrices: ArrayLike<number>, version: number, length: number): number {
    if (matrices === this.#matrices && version === this.#version && length === this.#length) return this.#hash
    this.#matrices = matrices
    this.#version = version
    this.#length = length
    this.#hash = hashList(0, matrices, length)
    return this.#hash
  }
}
