import { type GpuTiming, Slot } from './frame-data.ts'

const SMOOTHING = 0.15
const PEAK_DECAY_MS = 3000
/** A pass that has had no result for this many results is forgotten. */
const FORGET_AFTER = 600

/** The GPU time of one pass, as a bar that is steady enough to watch. */
export class PassCost {
  smoothMs = NaN
  /** Which result it was last part of. */
  seen = 0
  #peakMs = 0
  #peakAtMs = 0

  add(ms: number, nowMs: number): void {
    this.smoothMs = Number.isNaN(this.smoothMs) ? ms : this.smoothMs + (ms - this.smoothMs) * SMOOTHING
    if (ms < this.peakMs(nowMs)) return
    this.#peakMs = ms
    this.#peakAtMs = nowMs
  }

  /** The worst recent result. It sinks back to the bar over three seconds. */
  peakMs(nowMs: number): number {
    const left = Math.max(0, 1 - (nowMs - this.#peakAtMs) / PEAK_DECAY_MS)
    return this.smoothMs + Math.max(0, this.#peakMs - this.smoothMs) * left
  }
}

/** The GPU time of each pass, by name. */
export class PassCosts {
  /** How many frames' results have been added. */
  results = 0
  droppedSegments = 0
  total = new PassCost()
  unattributed = new PassCost()
  overlay = new PassCost()
  dropped = new PassCost()
  readonly #byName = new Map<string, PassCost>()

  get(name: string): PassCost | undefined {
    return this.#byName.get(name)
  }

  add(timing: GpuTiming, nowMs: number): void {
    if (!timing.detailed) return
    const { names, slots, slotMs } = timing
    this.results++
    this.droppedSegments = timing.droppedSegments
    this.total.add(timing.totalMs, nowMs)
    this.unattributed.add(slotMs[Slot.unattributed] || 0, nowMs)
    this.overlay.add(slotMs[Slot.overlay] || 0, nowMs)
    this.dropped.add(slotMs[Slot.dropped] || 0, nowMs)
    for (let i = 0; i < names.length; i++) {
      if (Number.isNaN(slotMs[slots[i]])) {
        this.#byName.delete(names[i])
        continue
      }
      let cost = this.#byName.get(names[i])
      if (!cost) {
        cost = new PassCost()
        this.#byName.set(names[i], cost)
      }
      cost.add(slotMs[slots[i]], nowMs)
      cost.seen = this.results
    }
    if (this.results % FORGET_AFTER > 0) return
    for (const [name, cost] of this.#byName) if (cost.seen <= this.results - FORGET_AFTER) this.#byName.delete(name)
  }

  /** Forgets everything. Call it when timing stops, so that old figures are not shown as current. */
  clear(): void {
    this.results = 0
    this.#byName.clear()
    this.total = new PassCost()
    this.unattributed = new PassCost()
    this.overlay = new PassCost()
    this.dropped = new PassCost()
  }
}
