import type { Material, Object3D, Texture } from 'three'
import { givenName } from '../../../../engine/base/text.ts'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { Parts } from '../renderer/parts.ts'
import type { Holdings } from './holdings.ts'
import {
  type BindGroups,
  bindingsOf,
  type Build,
  type Drawable,
  type Managed,
  type Pipeline,
  type ShaderNode,
} from './internals.ts'
import type { Allocation, Ledger } from './ledger.ts'

/** A compute node is in use until this many frames have run other compute nodes, and not this one. */
const IDLE_FRAMES = 60

const isThreesOwn = (object: Object3D, material: Material): boolean =>
  'isQuadMesh' in object || (object.parent === null && /^(Background|PMREM)/.test(givenName(material)))

/**
 * Follows what three prepares for each draw call and compute call. It claims an object's resources when it first meets
 * the object, and again after each allocation. So it also finds what was allocated before the counting began.
 */
export class Uses {
  /** What each material was built into. */
  readonly builds = new WeakMap<Material, Build>()
  /** The name of the material that each pipeline was made for. Null for the overlay's own. */
  readonly programNames = new WeakMap<Pipeline, string | null>()
  /** The buffers that each object was last drawn with, beside those of its geometry. */
  readonly attributesOf = new WeakMap<Object3D, Allocation[]>()
  readonly #parts: Parts
  readonly #renderer: Managed
  readonly #ledger: Ledger
  readonly #holdings: Holdings
  readonly #pipelineOf = new WeakMap<object, Pipeline>()
  readonly #builtVersions = new WeakMap<Material, number>()
  readonly #computedWith = new WeakMap<ShaderNode, Allocation[]>()
  readonly #computedIn = new WeakMap<Allocation, number>()
  #computeFrames = 0
  #lastFrame = -1
  /** The ledger's count of allocations at the last claim. */
  #claimed = 0

  constructor(parts: Parts, ledger: Ledger, holdings: Holdings) {
    this.#parts = parts
    this.#renderer = parts.renderer as Managed
    this.#ledger = ledger
    this.#holdings = holdings
  }

  isComputedWith(allocation: Allocation): boolean {
    return this.#computeFrames - (this.#computedIn.get(allocation) ?? -Infinity) < IDLE_FRAMES
  }

  /** Returns the undos. */
  wrap(): (() => void)[] {
    const { _pipelines, _textures, _bindings, backend } = this.#renderer
    const holdings = this.#holdings
    const ledger = this.#ledger
    const claiming =
      <Subject, Result>(claim: (subject: Subject) => unknown) =>
      (call: (subject: Subject, option?: never) => Result) =>
      (subject: Subject, option?: unknown): Result => {
        const before = ledger.made
        const result = call(subject, option as never)
        if (ledger.made !== before && this.#parts.ownWork === 0) claim(subject)
        return result
      }
    const undos = [
      wrapMethod(_pipelines, 'getForRender', (get) => (drawable, promises) => {
        const pipeline = get(drawable, promises)
        if (this.#isNew(drawable, pipeline)) this.#claimDraw(drawable, pipeline)
        return pipeline
      }),
      wrapMethod(backend, 'compute', (compute) => (group, kernel, groups, pipeline, size) => {
        compute(group, kernel, groups, pipeline, size)
        this.#computed(kernel, groups, pipeline)
      }),
      wrapMethod(
        _textures,
        'updateTexture',
        claiming((texture) => holdings.claimTexture(texture)),
      ),
      wrapMethod(
        _textures,
        'updateRenderTarget',
        claiming((target) => holdings.claimTarget(target)),
      ),
      wrapMethod(
        backend,
        'beginRender',
        claiming((context) => context.textures && holdings.claimTarget(context.renderTarget!)),
      ),
    ]
    if ('destroyUniformBuffer' in backend) return undos
    // r180 leaves a disposed object's uniform buffers to the garbage collector.
    const forget = wrapMethod(_bindings, 'delete', (remove) => (object) => {
      const drawable = object as Drawable
      const isLast = Boolean(drawable._bindings) && drawable.getNodeBuilderState().usedTimes === 1
      for (const binding of bindingsOf(drawable._bindings ?? []))
        if (binding.isUniformBuffer && (isLast || !binding.groupNode?.shared)) holdings.forget(binding)
      return remove(object)
    })
    return [...undos, forget]
  }

  #isNew(subject: object, pipeline: Pipeline): boolean {
    return this.#claimed !== this.#ledger.made || this.#pipelineOf.get(subject) !== pipeline
  }

  /** Whether the work under way is the game's. */
  #meet(subject: object, pipeline: Pipeline, name: string): boolean {
    const isGames = this.#parts.ownWork === 0
    if (!this.programNames.get(pipeline)) this.programNames.set(pipeline, isGames ? name : null)
    if (!isGames) return false
    this.#pipelineOf.set(subject, pipeline)
    this.#claimed = this.#ledger.made
    return true
  }

  #claimDraw(drawable: Drawable, pipeline: Pipeline): void {
    const { object, geometry, material, context } = drawable
    const holdings = this.#holdings
    const isGames = this.#meet(drawable, pipeline, givenName(material) || material.type)
    this.#noteBuild(drawable, isGames)
    if (!isGames) return
    const threesOwn = isThreesOwn(object, material)
    for (const allocation of holdings.claimGeometry(geometry, object)) allocation.threesOwn = threesOwn
    const buffers = drawable.getAttributes().flatMap((attribute) => holdings.claimAttribute(attribute, object))
    const others = buffers.filter(({ owner }) => owner?.role !== 'geometry')
    // A shadow pass needs fewer attributes than the main pass.
    if (others.length > 0 && !('isShadowPassMaterial' in material)) this.attributesOf.set(object, others)
    this.#claimBindings(drawable.getBindings(), object, object)
    if (context.textures && context.renderTarget) holdings.claimTarget(context.renderTarget)
  }

  /** Another pass may build a material again, with other nodes inside each `Fn`. The first build stays while it is current. */
  #noteBuild(drawable: Drawable, isGames: boolean): void {
    const { material } = drawable
    const known = this.builds.get(material)
    const isCurrent = known && known.usedTimes > 0 && this.#builtVersions.get(material) === material.version
    if (isCurrent || (known && !isGames)) return
    this.builds.set(material, drawable.getNodeBuilderState())
    this.#builtVersions.set(material, material.version)
  }

  #computed(kernel: ShaderNode, groups: BindGroups, pipeline: Pipeline): void {
    if (this.#isNew(kernel, pipeline) && this.#meet(kernel, pipeline, givenName(kernel) || 'compute')) {
      // On the fallback a kernel reads and writes its storage as attributes.
      const { nodeAttributes } = this.#renderer._nodes.getForCompute(kernel)
      const attributes = nodeAttributes.flatMap(({ node }) =>
        node?.attribute ? this.#holdings.claimStorage(node.attribute) : [],
      )
      const claimed = [...attributes, ...this.#claimBindings(groups, kernel)]
      for (const { owner } of claimed) if (owner && !owner.userName) owner.userName = givenName(kernel)
      this.#computedWith.set(kernel, claimed)
    }
    const { frame } = this.#renderer.info
    if (frame !== this.#lastFrame) this.#computeFrames++
    this.#lastFrame = frame
    for (const allocation of this.#computedWith.get(kernel) ?? []) this.#computedIn.set(allocation, this.#computeFrames)
  }

  #claimBindings(groups: BindGroups, holder: object, user?: Object3D): Allocation[] {
    const holdings = this.#holdings
    return bindingsOf(groups).flatMap((binding) => {
      if (binding.isStorageBuffer) return holdings.claimStorage(binding.attribute!, user, binding.nodeUniform)
      // three's own quads and backgrounds are in no scene.
      if (binding.isUniformBuffer) return holdings.claimUniforms(binding, holder, user?.parent ? user : undefined)
      const texture = binding.isSampledTexture && (binding.textureNode?.value as Texture | undefined)
      return texture ? holdings.claimTexture(texture, user) : []
    })
  }
}
