// What a render call reads of a scene. Passes hide objects, swap materials and reuse uniforms between their calls, so a
// frame can be drawn again only with each call's own values.
import type { Camera, Material, Mesh, Object3D, RenderTarget, Scene, ShaderMaterial } from 'three'

export type Holder = Record<string | number, unknown>

/** A property that had another value in one call than at the end of the frame. */
export interface Override {
  readonly holder: Holder
  readonly key: string | number
  readonly value: unknown
  readonly endValue: unknown
}

/** A uniform's arrays and structs are followed this far. */
const MAX_DEPTH = 4
const MAX_ARRAY_LENGTH = 1024
const VECTOR_KEYS = ['x', 'y', 'z']
/** Setting a public one of `quaternion` would rewrite `rotation`, and the other way round. */
const TURN_KEYS = ['_x', '_y', '_z']
const QUATERNION_KEYS = ['_x', '_y', '_z', '_w']
const OBJECT_KEYS = ['material', 'geometry', 'renderOrder', 'castShadow']

/** The values of many properties at one moment. */
export class SceneValues {
  /** A holder, a key and a value for each property. */
  readonly #entries: unknown[] = []
  readonly #materials = new Set<Material>()

  /** Every own property. three's version counters must only rise, and methods may be wrapped by now. */
  addAll(holder: object): void {
    for (const [key, value] of Object.entries(holder)) {
      if (key === 'version' || typeof value === 'function') continue
      this.#entries.push(holder, key, value)
      if (value?.isColor) this.#addInside(value)
    }
  }

  addScene(scene: Object3D, maxObjects: number): void {
    this.addAll(scene)
    this.#addMaterial((scene as Scene).overrideMaterial)
    const pending = [scene]
    // The list grows as it is walked, so the objects nearest the root come first.
    for (let i = 0; i < pending.length && i < maxObjects; i++) {
      const object = pending[i]
      this.add(object, 'visible')
      if (!object.visible) continue
      this.#addPlace(object)
      for (const key of OBJECT_KEYS) this.add(object, key)
      const { material } = object as Mesh
      if (Array.isArray(material)) material.forEach((each) => this.#addMaterial(each))
      else this.#addMaterial(material)
      for (const child of object.children) pending.push(child)
    }
  }

  /** Call after the render call, which brings the camera's matrices up to date. */
  addCamera(camera: Camera): void {
    this.addAll(camera)
    this.#addPlace(camera)
    for (const matrix of [
      camera.matrixWorld,
      camera.matrixWorldInverse,
      camera.projectionMatrix,
      camera.projectionMatrixInverse,
    ])
      this.#addInside(matrix)
  }

  addTarget(target: RenderTarget): void {
    for (const box of [target.viewport, target.scissor]) this.addAll(box)
    this.add(target, 'scissorTest')
  }

  /** A uniform of a node material, or the node that holds a texture. */
  addUniform(node: { value: unknown }): void {
    this.add(node, 'value')
    this.#addInside(node.value)
  }

  /** The properties that have changed since they were added. All others follow later edits. */
  changed(): Override[] {
    const entries = this.#entries
    const overrides: Override[] = []
    for (let i = 0; i < entries.length; i += 3) {
      const holder = entries[i] as Holder
      const key = entries[i + 1] as string
      const value = entries[i + 2]
      if (!Object.is(holder[key], value)) overrides.push({ holder, key, value, endValue: holder[key] })
    }
    return overrides
  }

  add(holder: object, key: string | number): void {
    this.#entries.push(holder, key, (holder as Holder)[key])
  }

  #addPlace(object: Object3D): void {
    this.add(object.layers, 'mask')
    for (const key of TURN_KEYS) this.add(object.rotation, key)
    for (const key of QUATERNION_KEYS) this.add(object.quaternion, key)
    for (const key of VECTOR_KEYS) {
      this.add(object.position, key)
      this.add(object.scale, key)
    }
    if (!object.matrixAutoUpdate) this.#addInside(object.matrix)
  }

  #addMaterial(material: Material | null | undefined): void {
    if (!material || this.#materials.has(material)) return
    this.#materials.add(material)
    this.addAll(material)
    const { uniforms, lights } = material as ShaderMaterial
    // three fills the arrays of lights itself, to fit the program that it has compiled.
    for (const uniform of Object.values(uniforms ?? {}))
      if (!lights || !Array.isArray(uniform?.value)) this.#addInside(uniform)
  }

  /** The parts of a uniform, a vector, a matrix, an array or a struct. Textures and objects have a uuid. */
  #addInside(value: unknown, depth = 0): void {
    const holder = value as Holder
    if (!holder || typeof holder !== 'object' || holder.uuid || depth > MAX_DEPTH) return
    if ((holder.length as number) > MAX_ARRAY_LENGTH) return
    for (const key of Object.keys(holder)) {
      this.add(holder, key)
      this.#addInside(holder[key], depth + 1)
    }
  }
}
