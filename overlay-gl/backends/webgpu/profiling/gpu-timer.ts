import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { GpuTiming, type Pass, Slot } from '../../../../engine/profiling/frame-data.ts'
import type { GpuTimer, TimerMode } from '../../backend.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import { Reading, Timestamps } from './timestamps.ts'

const MAX_FRAMES_IN_FLIGHT = 12

type Writes = GPURenderPassTimestampWrites

class Batch extends GpuTiming {
  readonly reading: Reading
  /** The slot of each of the reading's passes. */
  readonly passSlots: number[] = []

  constructor(device: GPUDevice) {
    super()
    this.reading = new Reading(device)
  }
}

/** A pass of an encoder that is not finished yet. `end` is NaN until another tool's queries have been copied. */
interface OpenPass {
  readonly writes: Writes
  readonly hasStart: boolean
  readonly dropped: boolean
  end: number
}

/**
 * Times each render and compute pass of the device with timestamps. A pass is charged when its encoder is finished,
 * since three begins a pass before it draws what that pass samples.
 */
export class WebGPUTimer implements GpuTimer {
  readonly problem: string
  readonly #device: GPUDevice
  readonly #parts: Parts
  readonly #onTiming: (timing: GpuTiming) => void
  readonly #unwrap: () => void
  readonly #inFlight: Batch[] = []
  readonly #spare: Batch[] = []
  #timestamps: Timestamps | null = null
  #batch: Batch | null = null
  /** The slot that is being charged, or -1. */
  #slot = -1

  constructor(device: GPUDevice, parts: Parts, onTiming: (timing: GpuTiming) => void) {
    this.#device = device
    this.#parts = parts
    this.#onTiming = onTiming
    this.problem = device.features.has('timestamp-query') ? '' : 'this device has no timestamp-query'
    this.#unwrap = wrapMethod(device, 'createCommandEncoder', (create) => (descriptor) => {
      const encoder = create(descriptor)
      if (this.#batch) this.#watch(encoder, this.#batch)
      return encoder
    })
  }

  beginFrame(frame: number, mode: TimerMode): void {
    if (mode === 'off' || this.problem || this.#inFlight.length >= MAX_FRAMES_IN_FLIGHT) return
    this.#timestamps ??= asOwnWork(this.#parts, () => new Timestamps(this.#device))
    this.#timestamps.restart()
    const batch = this.#spare.pop() ?? asOwnWork(this.#parts, () => new Batch(this.#device))
    this.#batch = batch
    batch.frame = frame
    batch.detailed = mode === 'passes'
    batch.droppedSegments = 0
    batch.passSlots.length = 0
    batch.reading.starts.length = 0
    batch.reading.ends.length = 0
  }

  charge(slot: number): void {
    this.#slot = this.#batch?.detailed || slot === Slot.overlay ? slot : Slot.unattributed
  }

  suspend(): void {
    this.#slot = -1
  }

  endFrame(passes: readonly Pass[], slotCount: number): void {
    const batch = this.#batch
    if (!batch?.passSlots.length) return this.abandonFrame()
    this.suspend()
    this.#batch = null
    batch.setPasses(passes, slotCount)
    void asOwnWork(this.#parts, () => this.#timestamps!.read(batch.reading))
    this.#inFlight.push(batch)
  }

  abandonFrame(): void {
    this.suspend()
    if (this.#batch) this.#spare.push(this.#batch)
    this.#batch = null
  }

  poll(): void {
    while (this.#inFlight[0]?.reading.ready) {
      const batch = this.#inFlight.shift()!
      this.#spare.push(batch)
      batch.clearTimes()
      batch.reading.take((pass, ms) => batch.add(batch.passSlots[pass], ms))
      this.#onTiming(batch)
    }
  }

  dispose(): void {
    const inFrame = this.#batch !== null
    const timestamps = this.#timestamps
    this.abandonFrame()
    this.#unwrap()
    for (const { reading } of [...this.#inFlight.splice(0), ...this.#spare.splice(0)]) reading.buffer.destroy()
    // A pass of the game's that writes to the queries may still have to be submitted.
    if (inFrame) queueMicrotask(() => timestamps?.destroy())
    else timestamps?.destroy()
  }

  #watch(encoder: GPUCommandEncoder, batch: Batch): void {
    const timestamps = this.#timestamps!
    const { frame } = batch
    const isOwn = this.#parts.ownWork > 0
    // Only the list of passes shows the overlay's own time.
    if (!batch.detailed && (isOwn || this.#slot === Slot.overlay)) return
    const passes: OpenPass[] = []
    const inFrame = (): boolean => this.#batch === batch && batch.frame === frame
    // three may use the same queries again in the encoder's next pass.
    const copyLast = (): void => {
      const last = passes.at(-1)
      if (!last || !Number.isNaN(last.end)) return
      last.end = timestamps.copy(encoder, last.writes.querySet, last.writes.endOfPassWriteIndex!, last.hasStart ? 2 : 1)
    }
    const stamped = <Descriptor extends GPUComputePassDescriptor | undefined>(descriptor: Descriptor): Descriptor => {
      if (!inFrame()) return descriptor
      copyLast()
      const theirs = descriptor?.timestampWrites
      const dropped = timestamps.full
      const writes = theirs ? { ...theirs } : timestamps.next()
      const { beginningOfPassWriteIndex: start, endOfPassWriteIndex: end } = writes
      if (end !== undefined)
        passes.push({ writes, dropped, hasStart: !dropped && Number(start) === end - 1, end: theirs ? NaN : end })
      return theirs ? descriptor : { ...descriptor, timestampWrites: writes }
    }
    wrapMethod(encoder, 'beginRenderPass', (begin) => (descriptor) => begin(stamped(descriptor)))
    wrapMethod(encoder, 'beginComputePass', (begin) => (descriptor) => begin(stamped(descriptor)))
    wrapMethod(encoder, 'finish', (finish) => (descriptor) => {
      if (inFrame() && this.#slot >= 0) {
        copyLast()
        for (const pass of passes) this.#keep(batch, pass, isOwn ? Slot.overlay : this.#slot)
      }
      return finish(descriptor)
    })
  }

  #keep(batch: Batch, { hasStart, dropped, end }: OpenPass, slot: number): void {
    if (dropped && slot !== Slot.overlay) batch.droppedSegments++
    batch.passSlots.push(dropped ? Slot.dropped : slot)
    batch.reading.starts.push(hasStart ? end - 1 : -1)
    batch.reading.ends.push(end)
  }
}
