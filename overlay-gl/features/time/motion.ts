import type { BufferAttribute, Color, InstancedMesh, Material, Object3D, ShaderMaterial } from 'three'

/** An object is moving if it changed in this many of the last samples. Fewer may be a load, or an edit coming through. */
const MOVING_CHANGES = 3
export const WINDOW_SAMPLES = 12

/** Folds a number into a 32-bit hash. A change of under a 65,536th is lost, and so is the jitter of rounding. */
const mix = (hash: number, value: number): number => (Math.imul(hash, 31) + (Math.round(value * 65_536) | 0)) | 0

function mixAll(hash: number, values: ArrayLike<number>): number {
  for (let i = 0; i < values.length; i++) hash = mix(hash, values[i])
  return hash
}

function mixMaterial(hash: number, material: Material): number {
  const { opacity, color, uniforms = {} } = material as Material & Partial<ShaderMaterial> & { color?: Color }
  hash = mix(hash, opacity)
  if (color?.isColor) hash = mixAll(hash, color.toArray())
  for (const uniform of Object.values(uniforms)) if (typeof uniform?.value === 'number') hash = mix(hash, uniform.value)
  return hash
}

interface Track {
  hash: number
  /** The numbers of the last samples in which it changed. */
  changedIn: number[]
}

/** Samples a scene again and again, to find what moves in it. It reads what games write, so no render is needed. */
export class Motion {
  samples = 0
  /** Whether anything differed in the last sample. */
  changed = false
  #tracks = new WeakMap<object, Track>()
  readonly #attributes = new WeakMap<BufferAttribute, { version: number; hash: number }>()

  reset(): void {
    this.samples = 0
    this.#tracks = new WeakMap()
  }

  /** Returns what is moving. `skip` leaves an object out. Where `excused`, changes are taken in and not counted. */
  sample(roots: readonly Object3D[], skip: Object3D | null, excused: boolean): Object3D[] {
    this.samples++
    this.changed = false
    const moving: Object3D[] = []
    const stack = [...roots]
    for (let object = stack.pop(); object; object = stack.pop()) {
      if (object === skip) continue
      if (this.track(object, this.#hashOf(object), excused)) moving.push(object)
      if (object.visible) for (let i = object.children.length - 1; i >= 0; i--) stack.push(object.children[i])
    }
    return moving
  }

  /** Adds one value to the sample under way, and returns whether it is moving. */
  track(key: object, hash: number, excused: boolean): boolean {
    const track = this.#tracks.get(key)
    if (!track) {
      this.#tracks.set(key, { hash, changedIn: [] })
      return false
    }
    if (hash !== track.hash && !excused) {
      track.changedIn = [...track.changedIn, this.samples].slice(-MOVING_CHANGES)
      this.changed = true
    }
    track.hash = hash
    return track.changedIn.length === MOVING_CHANGES && this.samples - track.changedIn[0] < WINDOW_SAMPLES
  }

  #hashOf(object: Object3D): number {
    const { position, quaternion, scale, geometry, material, instanceMatrix, morphTargetInfluences } =
      object as Partial<InstancedMesh> & Object3D
    let hash = mix(Number(object.visible), object.children.length)
    if (!object.visible) return hash
    if (object.matrixAutoUpdate)
      hash = mixAll(mixAll(mixAll(hash, position.toArray()), quaternion.toArray()), scale.toArray())
    else hash = mixAll(hash, object.matrix.elements)
    if (morphTargetInfluences) hash = mixAll(hash, morphTargetInfluences)
    if (material) hash = [material].flat().reduce(mixMaterial, hash)
    const vertices = geometry?.attributes?.position as BufferAttribute | undefined
    return hash + this.#hashOfAttribute(instanceMatrix) + this.#hashOfAttribute(vertices)
  }

  /** Games upload unchanged buffers on every frame, so a new version alone is no motion. */
  #hashOfAttribute(attribute: BufferAttribute | undefined): number {
    if (!attribute?.version || !attribute.array) return 0
    const known = this.#attributes.get(attribute)
    if (known?.version === attribute.version) return known.hash
    const hash = mixAll(0, attribute.array)
    this.#attributes.set(attribute, { version: attribute.version, hash })
    return hash
  }
}
