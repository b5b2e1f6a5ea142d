import type { InstancedMesh, Material } from 'three'
import type { InUse } from '../../backend.ts'
import type { Attribute, Owner } from '../../memory/owner.ts'
import { Reach } from '../../memory/reach.ts'
import type { Holdings } from './holdings.ts'
import { bindingsOf } from './internals.ts'
import type { Allocation, Ledger } from './ledger.ts'
import type { Uses } from './uses.ts'

/** What counts memory from `observe` on. */
export interface Accounts {
  readonly ledger: Ledger
  readonly holdings: Holdings
  readonly uses: Uses
}

/** The textures and storage buffers that a material's node graph refers to now. */
function inputsOf({ builds }: Uses, material: Material): unknown[] {
  return bindingsOf(builds.get(material)?.bindings ?? []).flatMap(
    ({ textureNode, isStorageBuffer, attribute }) => (isStorageBuffer ? attribute : textureNode?.value) ?? [],
  )
}

/** Tells what the scenes in use refer to. On the way it claims what was uploaded and not drawn. */
export class Usage {
  readonly reach: Reach
  readonly #uses: Uses
  readonly #allocations = new Set<Allocation>()

  constructor({ ledger, holdings, uses }: Accounts, inUse: InUse) {
    this.#uses = uses
    const storage = new Set<Attribute>()
    const reach = new Reach((material) => {
      const inputs = inputsOf(uses, material)
      for (const input of inputs) if ('isBufferAttribute' in (input as object)) storage.add(input as Attribute)
      return inputs
    }, inUse)
    this.reach = reach
    if (!inUse.complete) reach.addScenesOfUsers(ledger.live)
    for (const target of inUse.knownTargets) holdings.claimTarget(target)
    for (const target of reach.targets) this.#add(holdings.claimTarget(target))
    for (const [texture, user] of reach.textures) this.#add(holdings.claimTexture(texture, user))
    for (const mesh of reach.meshes) {
      this.#add(holdings.claimGeometry(mesh.geometry, mesh))
      this.#add(holdings.claimAttribute((mesh as InstancedMesh).instanceMatrix, mesh))
      this.#add(holdings.claimAttribute((mesh as InstancedMesh).instanceColor, mesh))
    }
    for (const attribute of storage) this.#add(holdings.claimStorage(attribute))
    for (const object of reach.objects) this.#add(uses.attributesOf.get(object))
  }

  has(allocation: Allocation): boolean {
    const { owner } = allocation
    // Nothing can be said of the game's own buffers and textures.
    if (!owner || this.#allocations.has(allocation) || this.#uses.isComputedWith(allocation)) return true
    if (allocation.threesOwn) return true
    // An attribute that was replaced stays on the GPU, so it is not enough that its owner is in use.
    if (allocation.isAttribute) return false
    if (owner.role === 'uniform buffer' || owner.role === 'instances') return !owner.user || this.#hasUser(owner)
    return false
  }

  #hasUser(owner: Owner): boolean {
    const user = owner.user?.deref()
    return user !== undefined && this.reach.has(user)
  }

  #add(allocations: readonly Allocation[] = []): void {
    for (const allocation of allocations) this.#allocations.add(allocation)
  }
}
