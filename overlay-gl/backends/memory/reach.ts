import type {
  BatchedMesh,
  BufferGeometry,
  Material,
  Mesh,
  Object3D,
  RenderTarget,
  SkinnedMesh,
  Texture,
  DirectionalLight,
} from 'three'
import type { InUse } from '../backend.ts'
import type { Owner } from './owner.ts'

/** What a material was compiled to use. That includes what three supplies, such as the prefiltered environment map. */
type Inputs = (material: Material) => Iterable<unknown>

/** Everything that the scenes in use refer to, each with the first object that does. */
export class Reach {
  readonly objects = new Set<Object3D>()
  /** One user of each geometry, and every instanced mesh. */
  readonly meshes: Mesh[] = []
  readonly geometries = new Set<BufferGeometry>()
  readonly textures = new Map<Texture, Object3D | undefined>()
  readonly targets = new Set<RenderTarget>()
  readonly materials = new Set<Material>()
  readonly #inputsOf: Inputs

  constructor(inputsOf: Inputs, { objects, textures, targets }: InUse) {
    this.#inputsOf = inputsOf
    for (const object of objects) this.#addSceneOf(object)
    for (const texture of textures) this.#add(texture, undefined)
    for (const target of targets) this.#add(target, undefined)
  }

  /** How many objects were walked. */
  get size(): number {
    return this.objects.size
  }

  has(object: Object3D): boolean {
    return this.objects.has(object)
  }

  /** With no frame to go by, any scene that an object was drawn in may still be in use. */
  addScenesOfUsers(allocations: Iterable<{ readonly owner?: Owner }>): void {
    for (const { owner } of allocations) {
      const user = owner?.user?.deref()
      if (user && !this.has(user) && 'isScene' in rootOf(user)) this.#addSceneOf(user)
    }
  }

  #addSceneOf(member: Object3D): void {
    if (this.objects.has(member)) return
    const stack = [rootOf(member)]
    while (stack.length > 0) {
      const object = stack.pop()!
      this.objects.add(object)
      this.#visit(object)
      for (let i = object.children.length - 1; i >= 0; i--) stack.push(object.children[i])
    }
  }

  #visit(object: Object3D): void {
    const { geometry, material, skeleton, shadow } = object as Partial<SkinnedMesh & DirectionalLight & BatchedMesh>
    const instanced = 'instanceMatrix' in object
    if (geometry?.isBufferGeometry && (instanced || !this.geometries.has(geometry))) {
      this.geometries.add(geometry)
      this.meshes.push(object as Mesh)
    }
    if (Array.isArray(material)) for (const one of material) this.#addMaterial(one, object)
    else this.#addMaterial(material, object)
    if (skeleton) this.#add(skeleton.boneTexture, object)
    if (shadow) this.#addValuesOf(shadow, object)
    if (instanced || 'isScene' in object || 'isBatchedMesh' in object || 'renderTarget' in object)
      this.#addValuesOf(object, object)
  }

  #addMaterial(material: Material | undefined, user: Object3D): void {
    if (!material?.isMaterial || this.materials.has(material)) return
    this.materials.add(material)
    this.#addValuesOf(material, user)
    for (const value of this.#inputsOf(material)) this.#add(value, user)
  }

  #addValuesOf(holder: object, user: Object3D): void {
    for (const value of Object.values(holder)) this.#add(value, user)
  }

  #add(value: unknown, user: Object3D | undefined): void {
    if (typeof value !== 'object' || value === null) return
    if ('isRenderTarget' in value) this.targets.add(value as RenderTarget)
    if (!('isTexture' in value) || this.textures.has(value as Texture)) return
    const texture = value as Texture
    this.textures.set(texture, user)
    if (texture.renderTarget) this.targets.add(texture.renderTarget)
  }
}

function rootOf(member: Object3D): Object3D {
  let root = member
  while (root.parent) root = root.parent
  return root
}
