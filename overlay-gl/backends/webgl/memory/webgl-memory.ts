import type { BufferGeometry, InstancedMesh, RenderTarget, Texture, WebGLRenderer } from 'three'
import { storeOf } from '../../../../engine/bounds/geometry-bounds.ts'
import { givenName } from '../../../../engine/base/text.ts'
import type { Census, Resource } from '../../../../engine/profiling/memory-ledger.ts'
import { colorsOf, sizeOf } from '../../../../engine/profiling/texture-sizes.ts'
import type { GpuImage, GpuMemory, InUse, TargetNamer } from '../../backend.ts'
import type { Owner } from '../../memory/owner.ts'
import { labelOfOwner } from '../../memory/owner-labels.ts'
import { Reach } from '../../memory/reach.ts'
import { ResourceList } from '../../memory/resource-list.ts'
import type { Allocation } from './allocation-notes.ts'
import type { Allocations } from './allocations.ts'
import { estimateTexture } from './estimates.ts'
import { allocationBytes, baseImage } from './image-bytes.ts'
import { holdsVertices, labelOfAllocation } from './labels.ts'
import { attributesOf, type Estimate, isUploaded, Uncounted } from './uncounted.ts'

const NOTHING: Census = { resources: [], geometries: 0, unseen: { geometries: 0, textures: 0 }, work: 0 }

/** What the scenes in use refer to, in the ledger's terms. */
interface Used {
  readonly owners: Set<Owner>
  readonly allocations: Set<Allocation | undefined>
}

/** Reads the allocations that were counted, and adds estimates for what came before them. */
export class WebGLMemory implements GpuMemory {
  readonly #renderer: WebGLRenderer
  readonly #current: () => Allocations | null
  readonly #uncounted = new WeakMap<Allocations, Uncounted>()

  constructor(renderer: WebGLRenderer, current: () => Allocations | null) {
    this.#renderer = renderer
    this.#current = current
  }

  sizeOf(target: RenderTarget): ReturnType<GpuMemory['sizeOf']> {
    const images = (this.#current()?.owners.allocationsOf(target) ?? []).flatMap((one) => baseImage(one) ?? [])
    const { width, height } = images[0] ?? target
    // GL refuses more samples than it has, so three asks for no more.
    return { width, height, samples: Math.min(target.samples, this.#renderer.capabilities.maxSamples) }
  }

  imageOf(texture: Texture): GpuImage | null {
    const allocations = this.#current()
    const id = allocations?.owners.propertiesOf(texture).__webglTexture
    if (!allocations || !id) return null
    const counted = allocations.byHandle.get(id)
    const { width, height } = (counted && baseImage(counted)) ?? sizeOf(texture)
    return { id, width, height, bytes: counted ? allocationBytes(counted) : estimateTexture(texture, this.#renderer) }
  }

  take(inUse: InUse, targetName: TargetNamer): Census {
    const allocations = this.#current()
    if (!allocations) return NOTHING
    const reach = new Reach((material) => allocations.owners.uniformValues(material), inUse)
    if (!inUse.complete) reach.addScenesOfUsers(allocations.live)
    const used = claim(reach, allocations)
    const uncounted = this.#uncounted.get(allocations) ?? new Uncounted(this.#renderer, allocations)
    this.#uncounted.set(allocations, uncounted)
    const known = [...inUse.knownTargets].map((target) => allocations.owners.ownerOf(target, 'target'))
    const estimates = uncounted.estimate([...used.owners, ...known])
    const transmitted = new Set(
      [...reach.materials].map((one) => allocations.owners.propertiesOf(one).uniforms?.transmissionSamplerMap?.value),
    )
    const nameOf: TargetNamer = (target, textureName) =>
      target && transmitted.has(colorsOf(target)[0]) ? 'transmission' : targetName(target, textureName)

    const resources = new ResourceList()
    const add = (id: Owner | Allocation, first: Allocation | undefined, bytes: number, isUsed: boolean): Resource => {
      const label = () => ('role' in id ? labelOfOwner(id, first && baseImage(first), nameOf) : labelOfAllocation(id))
      return resources.add(id, label, bytes, isUsed)
    }
    const usedParts = ownersOfAny(used.allocations)
    for (const allocation of allocations.live) {
      const { owner } = allocation
      const isPart = owner && (allocation.bytes === undefined || holdsVertices(allocation))
      add(
        isPart ? owner : allocation,
        allocation,
        allocationBytes(allocation),
        isInUse(allocation, used, usedParts, reach),
      )
    }
    for (const { owner, bytes } of estimates)
      add(owner, undefined, bytes, used.owners.has(owner)).estimatedBytes += bytes || 0
    for (const program of this.#renderer.info.programs ?? [])
      resources.addProgram(program, givenName(program) || ((program as { type?: string }).type ?? ''))

    return {
      resources: [...resources.all],
      geometries: this.#renderer.info.memory.geometries,
      unseen: this.#unseen(allocations, reach, estimates),
      work: reach.size + allocations.live.size,
    }
  }

  /** What three counts, and neither a counted call nor an estimate accounts for. Only what came before can be among it. */
  #unseen({ before, live }: Allocations, reach: Reach, estimates: Estimate[]): Census['unseen'] {
    const { memory } = this.#renderer.info
    const geometries = new Set<object>([...reach.geometries].filter(isUploaded))
    let textures = 0
    for (const { owner, bytes, target } of live) {
      if (owner?.role === 'geometry') geometries.add(owner.object.deref() ?? owner)
      if (owner && bytes === undefined && target !== WebGL2RenderingContext.RENDERBUFFER) textures++
    }
    for (const estimate of estimates) {
      if (estimate.owner.role === 'geometry') geometries.add(estimate.owner.object.deref()!)
      textures += estimate.textures
    }
    return {
      geometries: Math.max(0, Math.min(before.geometries, memory.geometries - geometries.size)),
      textures: Math.max(0, Math.min(before.textures, memory.textures - textures)),
    }
  }
}

/** Lists what is in use. On the way it names allocations whose objects were uploaded and not drawn. */
function claim(reach: Reach, { owners, byHandle }: Allocations): Used {
  const used: Used = { owners: new Set(), allocations: new Set() }
  const addBuffers = (object: BufferGeometry | InstancedMesh, owner: Owner): void => {
    used.owners.add(owner)
    for (const attribute of attributesOf(object)) used.allocations.add(owners.byAttribute.get(storeOf(attribute)))
  }
  for (const mesh of reach.meshes) {
    const instanced = mesh as InstancedMesh
    owners.claimBuffers(mesh.geometry, mesh)
    addBuffers(mesh.geometry, owners.ownerOf(mesh.geometry, 'geometry', mesh))
    if (instanced.instanceMatrix) addBuffers(instanced, owners.ownerOf(instanced, 'instances', mesh))
  }
  for (const target of reach.targets) {
    owners.claimImages(target)
    used.owners.add(owners.ownerOf(target, 'target'))
  }
  for (const [texture, user] of reach.textures) {
    owners.claimImages(texture, user)
    used.owners.add(owners.ownerOf(texture, 'texture', user))
    used.allocations.add(byHandle.get(owners.propertiesOf(texture).__webglTexture!))
  }
  return used
}

const ownersOfAny = (allocations: Used['allocations']): Set<Owner | undefined> =>
  new Set([...allocations].map((allocation) => allocation?.owner))

function isInUse(allocation: Allocation, used: Used, usedParts: Set<Owner | undefined>, reach: Reach): boolean {
  const { owner } = allocation
  // Nothing can be said of the game's own GL objects.
  if (!owner || used.allocations.has(allocation)) return true
  if (owner.role === 'target') return used.owners.has(owner) || usedParts.has(owner)
  if (owner.role !== 'texture') {
    // An attribute that was replaced stays on the GPU. A wireframe's index or a uniform buffer never was an attribute.
    return used.owners.has(owner) && !allocation.isAttribute
  }
  // Only three can reach the texture that it keeps a geometry's morph targets in.
  const user = owner.user?.deref()
  return (
    !!user &&
    reach.has(user) &&
    'morphTargetInfluences' in user &&
    !!user.morphTargetInfluences &&
    allocation.target === WebGL2RenderingContext.TEXTURE_2D_ARRAY
  )
}
