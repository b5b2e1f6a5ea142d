import { HalfFloatType, type Texture } from 'three'
import type { GpuMemory, Resources } from '../../backend.ts'
import type { Parts } from '../renderer/parts.ts'
import { requireNames } from '../renderer/private-names.ts'
import { Holdings } from './holdings.ts'
import type { Managed } from './internals.ts'
import { Ledger } from './ledger.ts'
import type { Accounts } from './usage.ts'
import { Uses } from './uses.ts'

export class NodeResources implements Resources, Accounts {
  memory: GpuMemory | null = null
  readonly ledger: Ledger
  readonly holdings: Holdings
  readonly uses: Uses
  readonly #renderer: Managed
  readonly #undos: (() => void)[] = []
  readonly #before = { geometries: 0, textures: 0 }

  constructor(parts: Parts) {
    this.#renderer = parts.renderer as Managed
    this.ledger = new Ledger(parts)
    this.holdings = new Holdings(this.#renderer, this.ledger)
    this.uses = new Uses(parts, this.ledger, this.holdings)
  }

  /** Counts allocations until the returned undo. */
  watch(): () => void {
    const stop = (): void => {
      for (const undo of this.#undos.splice(0).reverse()) undo()
    }
    try {
      requireNames(this.#renderer, 'memory')
    } catch {
      // The rest of the overlay works on, and each report gives the reason.
      return stop
    }
    const { geometries, textures } = this.#renderer.info.memory
    Object.assign(this.#before, { geometries, textures })
    this.#undos.push(this.ledger.watch(), ...this.uses.wrap())
    return stop
  }

  /** `undo` is called when the counting stops. */
  untilStopped(undo: () => void): void {
    this.#undos.push(undo)
  }

  isUploaded(texture: Texture): boolean {
    return this.holdings.handlesOf(texture).length > 0
  }

  describeCanvas(): ReturnType<Resources['describeCanvas']> {
    const { backend, domElement, samples, _canvasTarget } = this.#renderer
    const { width, height } = domElement
    if (!backend.isWebGPUBackend) {
      const antialias = backend.gl.getContextAttributes()?.antialias
      return { width, height, format: 'rgba8', samples: antialias ? this.holdings.samplesOf(4) : 0 }
    }
    const isHalfFloat = backend.parameters.outputType === HalfFloatType
    // After r180 the canvas has samples only while the scene is drawn straight to it.
    const multisampled = !_canvasTarget || this.holdings.handlesOf(_canvasTarget.colorTexture).length > 0
    const format = isHalfFloat ? 'rgba16f' : 'rgba8'
    return { width, height, format, samples: multisampled ? this.holdings.samplesOf(samples) : 0 }
  }

  async load(): Promise<void> {
    const { NodeMemory } = await import('./node-memory.ts')
    this.memory ??= new NodeMemory(this.#renderer, this, this.#before)
  }
}
