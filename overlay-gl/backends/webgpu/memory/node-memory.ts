import type { RenderTarget, Texture } from 'three'
import { bytesText } from '../../../../engine/base/text.ts'
import type { Census, Label } from '../../../../engine/profiling/memory-ledger.ts'
import { colorsOf, sizeOf } from '../../../../engine/profiling/texture-sizes.ts'
import type { GpuImage, GpuMemory, InUse, TargetNamer } from '../../backend.ts'
import { labelOfOwner, sizeText } from '../../memory/owner-labels.ts'
import type { Reach } from '../../memory/reach.ts'
import { ResourceList } from '../../memory/resource-list.ts'
import type { Allocation as GlAllocation } from '../../webgl/memory/allocation-notes.ts'
import { labelOfAllocation } from '../../webgl/memory/labels.ts'
import { requireNames } from '../renderer/private-names.ts'
import type { Managed } from './internals.ts'
import type { Allocation } from './ledger.ts'
import { bytesOf, extentOf } from './measures.ts'
import { type Accounts, Usage } from './usage.ts'

const CANVAS: Label = { kind: 'targets', name: 'canvas', noun: 'target' }

/** For what no object of three's holds, as when the game calls the API itself. */
function labelOfUnowned(allocation: Allocation): Label {
  const { label: name, texture, bytes } = allocation
  if (name === undefined) return labelOfAllocation(allocation as GlAllocation)
  if (texture) return { kind: 'textures', name, size: name ? '' : sizeText(texture), noun: 'texture' }
  return { kind: 'buffers', name, size: name ? '' : bytesText(bytes!), noun: 'buffer' }
}

/** Reads the allocations that were counted, and those from before that have been found. */
export class NodeMemory implements GpuMemory {
  readonly #renderer: Managed
  readonly #accounts: Accounts
  readonly #before: Census['unseen']

  /** `before` is how many geometries and textures three held before the counting began. */
  constructor(renderer: Managed, accounts: Accounts, before: Census['unseen']) {
    this.#renderer = renderer
    this.#accounts = accounts
    this.#before = before
  }

  sizeOf(target: RenderTarget): ReturnType<GpuMemory['sizeOf']> {
    const { holdings, ledger } = this.#accounts
    const allocation = ledger.byHandle.get(holdings.handlesOf(colorsOf(target)[0])[0])
    const { width, height } = (allocation && extentOf(allocation)) ?? target
    return { width, height, samples: holdings.samplesOf(target.samples) }
  }

  imageOf(texture: Texture): GpuImage | null {
    const [id] = this.#accounts.holdings.claimTexture(texture)
    if (!id) return null
    const { width, height } = extentOf(id) ?? sizeOf(texture)
    return { id, width, height, bytes: bytesOf(id) }
  }

  take(inUse: InUse, targetName: TargetNamer): Census {
    requireNames(this.#renderer, 'memory')
    const { ledger, holdings, uses } = this.#accounts
    const usage = new Usage(this.#accounts, inUse)
    const ofCanvas = new Set(holdings.claimCanvas())
    const resources = new ResourceList()
    for (const allocation of ledger.live) {
      const { owner, estimated } = allocation
      const bytes = bytesOf(allocation)
      const label = (): Label =>
        owner ? labelOfOwner(owner, extentOf(allocation), targetName) : labelOfUnowned(allocation)
      const resource = ofCanvas.has(allocation)
        ? resources.add(CANVAS, () => CANVAS, bytes, true)
        : resources.add(owner ?? allocation, label, bytes, usage.has(allocation))
      if (estimated) resource.estimatedBytes += bytes || 0
    }
    for (const pipeline of this.#renderer._pipelines.caches.values()) {
      const name = uses.programNames.get(pipeline)
      if (name !== null)
        resources.addProgram(pipeline, name ?? (pipeline.vertexProgram ?? pipeline.computeProgram)!.name)
    }
    const geometries = this.#geometries(usage.reach)
    const unseen = this.#unseen(geometries)
    return {
      resources: [...resources.all],
      geometries: geometries + unseen.geometries,
      unseen,
      work: usage.reach.size + ledger.live.size,
    }
  }

  /** `renderer.info` also counts those that the overlay has drawn. Geometries that share their buffers are one owner. */
  #geometries(reach: Reach): number {
    const { data } = this.#renderer._geometries
    const { holdings, ledger } = this.#accounts
    const geometries = new Set<object>(
      [...reach.geometries].filter((one) => data.get(one)?.initialized && holdings.hasBuffers(one)),
    )
    for (const { owner } of ledger.live) if (owner?.role === 'geometry') geometries.add(owner.object.deref() ?? owner)
    return geometries.size
  }

  /** What three counts, and no allocation accounts for. Only what came before can be among it. */
  #unseen(geometries: number): Census['unseen'] {
    const { memory } = this.#renderer.info
    let textures = 0
    for (const { isTexture } of this.#accounts.ledger.live) if (isTexture) textures++
    return {
      geometries: Math.max(0, Math.min(this.#before.geometries, memory.geometries - geometries)),
      textures: Math.max(0, Math.min(this.#before.textures, memory.textures - textures)),
    }
  }
}
