import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { Extent } from '../../memory/chain-bytes.ts'
import type { Owner } from '../../memory/owner.ts'
import { watchCalls } from '../../webgl/calls/watch-calls.ts'
import { type Allocation as GlAllocation, allocationNotes } from '../../webgl/memory/allocation-notes.ts'
import type { Parts } from '../renderer/parts.ts'

export type TextureShape = Pick<GPUTexture, 'format' | 'dimension' | 'mipLevelCount' | 'sampleCount'> & Extent

/** One buffer, texture or renderbuffer. It holds no handle, so the browser can still free one that was dropped. */
export interface Allocation extends Partial<GlAllocation> {
  /** For WebGPU. On the fallback an image has `images`, or else estimated `bytes`. */
  readonly texture?: TextureShape
  readonly label?: string
  /** It was made before the counting began. */
  readonly estimated?: boolean
  /** Whether it is one of the textures that `renderer.info` counts. */
  isTexture?: boolean
  /** three keeps it for its quads, backgrounds or environment filters, and the game cannot dispose of it. */
  threesOwn?: boolean
  /** Whether the ledger has announced it. */
  noted?: boolean
  owner?: Owner
}

type DeviceHandle = GPUBuffer | GPUTexture

function describe(handle: DeviceHandle): Allocation {
  const { label } = handle
  if ('size' in handle) return { label, bytes: handle.size }
  const { width, height, depthOrArrayLayers: depth, format, dimension, mipLevelCount, sampleCount } = handle
  return { label, texture: { width, height, depth, format, dimension, mipLevelCount, sampleCount } }
}

type Listener = (change: 1 | -1) => void

/** A set that tells a listener when it grows or shrinks. */
class LiveSet extends Set<Allocation> {
  listener: Listener | null = null

  override add(allocation: Allocation): this {
    if (!this.has(allocation) && !allocation.estimated) this.listener?.(1)
    return super.add(allocation)
  }

  override delete(allocation: Allocation): boolean {
    if (this.has(allocation)) this.listener?.(-1)
    return super.delete(allocation)
  }
}

/** What the graphics API was asked to allocate and not to destroy. */
export class Ledger {
  /** What was made during the overlay's own work joins these only if it turns out to be the game's. */
  readonly live = new LiveSet()
  readonly byHandle = new WeakMap<object, Allocation>()
  /** How many allocations there have been. */
  made = 0
  readonly #parts: Parts
  #watching = false

  constructor(parts: Parts) {
    this.#parts = parts
  }

  /** Returns the undo. */
  watch(): () => void {
    const { backend } = this.#parts.renderer
    const undos = backend.isWebGPUBackend ? this.#watchDevice(backend.device) : [this.#watchGl(backend.gl)]
    this.#watching = true
    return () => {
      for (const undo of undos) undo()
      this.#watching = false
      this.live.clear()
    }
  }

  /** Tells of each allocation of the game's that is made or freed, until the returned undo. */
  listen(listener: Listener): () => void {
    this.live.listener = listener
    return () => {
      this.live.listener = null
    }
  }

  readonly isHandle = (value: unknown): value is object => {
    if (this.#parts.renderer.backend.isWebGPUBackend) return value instanceof GPUBuffer || value instanceof GPUTexture
    return value instanceof WebGLBuffer || value instanceof WebGLTexture || value instanceof WebGLRenderbuffer
  }

  /** Takes in a handle that three holds for the game. WebGL does not tell the size of one from before the counting. */
  adopt(handle: object, estimate: () => number): Allocation {
    let allocation = this.byHandle.get(handle)
    if (!allocation && this.#parts.renderer.backend.isWebGPUBackend)
      allocation = this.#follow(handle as DeviceHandle, { ...describe(handle as DeviceHandle), estimated: true })
    allocation ??= { bytes: estimate(), images: {}, estimated: true, noted: true }
    this.byHandle.set(handle, allocation)
    if (this.#watching) this.live.add(allocation)
    return allocation
  }

  #note(allocation: Allocation): void {
    if (allocation.noted) return
    allocation.noted = true
    this.made++
    if (this.#parts.ownWork > 0) this.live.delete(allocation)
    else this.live.add(allocation)
  }

  #follow(handle: DeviceHandle, allocation: Allocation): Allocation {
    this.byHandle.set(handle, allocation)
    followDestroy(handle, this.live, allocation)
    return allocation
  }

  #watchDevice(device: GPUDevice): (() => void)[] {
    const created = <Handle extends DeviceHandle>(handle: Handle): Handle => {
      this.#note(this.#follow(handle, describe(handle)))
      return handle
    }
    return [
      wrapMethod(device, 'createBuffer', (create) => (descriptor) => created(create(descriptor))),
      wrapMethod(device, 'createTexture', (create) => (descriptor) => created(create(descriptor))),
    ]
  }

  #watchGl(gl: WebGL2RenderingContext): () => void {
    let isNewBuffer = false
    const note = (allocation: Allocation): void => this.#note(allocation)
    const notes = allocationNotes(gl, {
      live: this.live as Set<Allocation> as Set<GlAllocation>,
      byHandle: this.byHandle as WeakMap<object, GlAllocation>,
      // three fills each uniform buffer anew for each draw call, at the same size.
      muted: (target) => target === gl.UNIFORM_BUFFER && !isNewBuffer,
      imageAllocated: note,
      bufferAllocated(allocation) {
        isNewBuffer = false
        note(allocation)
      },
    })
    const createBuffer = (): void => {
      isNewBuffer = true
    }
    return watchCalls(gl, [notes, { createBuffer }])
  }
}

/** The wrapper stays on the handle for good, so it refers to nothing else of the overlay's. */
function followDestroy(handle: DeviceHandle, live: Set<Allocation>, allocation: Allocation): void {
  wrapMethod(handle, 'destroy', (destroy) => () => {
    live.delete(allocation)
    return destroy()
  })
}
