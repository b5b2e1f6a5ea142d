import type { FrameLog, FrameProfile, FrameRecord } from './frame-log.ts'
import { type SlowCallback, slowCallbacks } from './slow-callbacks.ts'

export const MAX_HITCHES = 64
const KEEP_MS = 60_000

export interface Hitch extends FrameProfile {
  /** Counts from 1, and is never reused. */
  readonly id: number
  readonly callbacks: readonly SlowCallback[]
}

/** Keeps the frames that took too long. */
export class Hitches {
  thresholdMs = 50
  /** Oldest first. */
  list: Hitch[] = []
  /** How many there have been, kept or not. */
  total = 0
  /** The one that the flame chart shows in place of live frames. */
  opened: Hitch | null = null

  /** Call for a frame when it ends, and again when its full length is known. */
  consider(log: FrameLog, record: FrameRecord | undefined): void {
    if (!record || !(record.ms > this.thresholdMs)) return
    const { list } = this
    const known = list.at(-1)?.frame === record.number ? list.pop() : undefined
    if (list.length === MAX_HITCHES) {
      // Drop the mildest hitch, unless the oldest is over a minute old, so that many small ones cannot evict a bad one.
      const mildest = list.reduce((least, hitch) => (hitch.ms < least.ms ? hitch : least))
      list.splice(list[0].startMs < record.startMs - KEEP_MS ? 0 : list.indexOf(mildest), 1)
    }
    if (!known) this.total++
    const callbacks = slowCallbacks().filter(({ startMs, ms }) => {
      const sinceMs = startMs + ms / 2 - record.startMs
      return sinceMs > 0 && sinceMs < record.ms
    })
    list.push({ ...log.copy(record), id: known?.id ?? this.total, callbacks })
  }
}
