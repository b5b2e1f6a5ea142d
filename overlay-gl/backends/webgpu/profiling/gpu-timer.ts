import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { GpuTiming, type Pass, Slot } from '../../../../engine/profiling/frame-data.ts'
import type { GpuTimer, TimerMode } from '../../backend.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import { type StampedPass, stampPasses } from './stamp-passes.ts'
import { Reading, Timestamps } from './timestamps.ts'

const MAX_FRAMES_IN_FLIGHT = 16

/** The frames that are read together, with the frame and the slot of each pass. */
class Batch extends Reading {
  readonly frames: GpuTiming[] = []
  readonly passFrames: GpuTiming[] = []
  readonly passSlots: number[] = []

  /** Forgets all passes from `count` on. */
  keepPasses(count: number): void {
    for (const list of [this.passFrames, this.passSlots, this.starts, this.ends]) while (list.length > count) list.pop()
  }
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
  readonly #spareBatches: Batch[] = []
  readonly #spareFrames: GpuTiming[] = []
  #timestamps: Timestamps | null = null
  /** It gathers frames until the next `poll`, since a reading costs as much as timing several passes. */
  #batch: Batch | null = null
  #frame: GpuTiming | null = null
  #framesInFlight = 0
  #passesBefore = 0
  #polled = false
  /** The slot that is being charged, or -1. */
  #slot = -1

  constructor(device: GPUDevice, parts: Parts, onTiming: (timing: GpuTiming) => void) {
    this.#device = device
    this.#parts = parts
    this.#onTiming = onTiming
    this.problem = device.features.has('timestamp-query') ? '' : 'this device has no timestamp-query'
    this.#unwrap = wrapMethod(device, 'createCommandEncoder', (create) => (descriptor) => {
      const encoder = create(descriptor)
      if (this.#frame) this.#watch(encoder, this.#frame)
      return encoder
    })
  }

  beginFrame(number: number, mode: TimerMode): void {
    if (mode === 'off' || this.problem || this.#framesInFlight >= MAX_FRAMES_IN_FLIGHT) return
    this.#timestamps ??= asOwnWork(this.#parts, () => new Timestamps(this.#device))
    this.#batch ??= this.#spareBatches.pop() ?? asOwnWork(this.#parts, () => new Batch(this.#device))
    if (this.#batch.frames.length === 0) this.#timestamps.restart()
    this.#passesBefore = this.#batch.ends.length
    const frame = this.#spareFrames.pop() ?? new GpuTiming()
    this.#frame = frame
    frame.frame = number
    frame.detailed = mode === 'passes'
    frame.droppedSegments = 0
  }

  charge(slot: number): void {
    this.#slot = this.#frame?.detailed || slot === Slot.overlay ? slot : Slot.unattributed
  }

  suspend(): void {
    this.#slot = -1
  }

  endFrame(passes: readonly Pass[], slotCount: number): void {
    const frame = this.#frame
    if (frame && this.#batch!.ends.length > this.#passesBefore) {
      frame.setPasses(passes, slotCount)
      frame.clearTimes()
      this.#batch!.frames.push(frame)
      this.#framesInFlight++
      this.#frame = null
    }
    this.abandonFrame()
  }

  abandonFrame(): void {
    this.suspend()
    if (this.#frame) {
      this.#batch!.keepPasses(this.#passesBefore)
      this.#spareFrames.push(this.#frame)
      this.#frame = null
    }
    if (this.#polled || this.#timestamps?.crowded) this.#send()
  }

  poll(): void {
    this.#polled = true
    if (!this.#frame) this.#send()
    while (this.#inFlight[0]?.ready) {
      const batch = this.#inFlight.shift()!
      batch.take((pass, ms) => batch.passFrames[pass].add(batch.passSlots[pass], ms))
      batch.keepPasses(0)
      this.#spareBatches.push(batch)
      for (const frame of batch.frames.splice(0)) {
        this.#framesInFlight--
        this.#spareFrames.push(frame)
        this.#onTiming(frame)
      }
    }
  }

  dispose(): void {
    const timestamps = this.#timestamps
    // A pass of the game's that writes to the queries may still have to be submitted.
    if (this.#frame) queueMicrotask(() => timestamps?.destroy())
    else timestamps?.destroy()
    this.#unwrap()
    for (const batch of [this.#batch, ...this.#inFlight.splice(0), ...this.#spareBatches]) batch?.buffer.destroy()
    this.#frame = null
    this.#batch = null
  }

  #send(): void {
    const batch = this.#batch
    this.#polled = false
    if (!batch?.frames.length) return
    this.#batch = null
    this.#inFlight.push(batch)
    void asOwnWork(this.#parts, () => this.#timestamps!.read(batch))
  }

  #watch(encoder: GPUCommandEncoder, frame: GpuTiming): void {
    const isOwn = this.#parts.ownWork > 0
    // Only the list of passes shows the overlay's own time.
    if (!frame.detailed && (isOwn || this.#slot === Slot.overlay)) return
    const number = frame.frame
    stampPasses(encoder, this.#timestamps!, {
      wanted: () => this.#frame === frame && frame.frame === number,
      finished: (passes) => {
        if (this.#slot >= 0) for (const pass of passes) this.#keep(frame, pass, isOwn ? Slot.overlay : this.#slot)
      },
    })
  }

  #keep(frame: GpuTiming, { hasStart, dropped, end }: StampedPass, slot: number): void {
    const batch = this.#batch!
    if (dropped && slot !== Slot.overlay) frame.droppedSegments++
    batch.passFrames.push(frame)
    batch.passSlots.push(dropped ? Slot.dropped : slot)
    batch.starts.push(hasStart ? end - 1 : -1)
    batch.ends.push(end)
  }
}
