import type { Profiler } from './profiler.ts'
import type { Scope } from './scope-ring.ts'

const FRAME_CAPACITY = 2048

/** One frame in the log. It owns the scopes from its start to the next frame's. The objects are reused. */
export class FrameRecord {
  number = 0
  // The times start as fractions, so that V8 stores them as doubles from the start.
  startMs = 0.5
  cpuMs = 0.5
  /** Until the next frame began. NaN for the newest frame, and for one after which the game idled. */
  frameMs = NaN
  gpuMs = NaN
  calls = 0
  triangles = 0
  droppedScopes = 0
  firstScope = 0
  endScope = 0

  /** The longer of `frameMs` and `cpuMs`. */
  get ms(): number {
    return this.frameMs > this.cpuMs ? this.frameMs : this.cpuMs
  }
}

/** A copy of a frame that outlives the rings. */
export interface FrameProfile {
  readonly frame: number
  readonly startMs: number
  readonly ms: number
  readonly cpuMs: number
  readonly droppedScopes: number
  readonly scopes: readonly Scope[]
}

/** Cuts a profiler's scopes into frames. */
export class FrameLog {
  readonly profiler: Profiler
  count = 0
  /** The frame from which `useFrame` callbacks have been timed. */
  componentsFrom = 0
  readonly #records: FrameRecord[] = []

  constructor(profiler: Profiler) {
    this.profiler = profiler
  }

  /** The frame `age` frames before the newest, or undefined if its scopes are gone. */
  back(age: number): FrameRecord | undefined {
    if (age < 0 || age >= Math.min(this.count, FRAME_CAPACITY)) return undefined
    const record = this.#records[(this.count - 1 - age) % FRAME_CAPACITY]
    return this.profiler.ring.holds(record.firstScope) ? record : undefined
  }

  /**
   * Adds a frame that has just ended. `idled` means that the game was idle since the last frame, so the gap is not
   * recorded as a frame time.
   */
  add(startMs: number, endMs: number, idled: boolean): FrameRecord {
    const { profiler } = this
    const last = this.back(0)
    const firstScope = profiler.firstSince(last?.endScope ?? 0, startMs)
    if (last) {
      last.endScope = firstScope
      last.frameMs = idled ? NaN : startMs - last.startMs
    }
    this.#records[this.count % FRAME_CAPACITY] ??= new FrameRecord()
    const record = this.#records[this.count % FRAME_CAPACITY]
    record.number = this.count++
    record.startMs = startMs
    record.cpuMs = endMs - startMs
    record.frameMs = NaN
    record.gpuMs = NaN
    record.firstScope = firstScope
    record.endScope = profiler.ring.head
    record.droppedScopes = profiler.dropped
    profiler.refill()
    return record
  }

  copy(record: FrameRecord): FrameProfile {
    const { number, startMs, ms, cpuMs, droppedScopes, firstScope, endScope } = record
    const scopes = Array.from({ length: endScope - firstScope }, (_, i) =>
      this.profiler.ring.copy(firstScope + i, startMs),
    )
    return { frame: number, startMs, ms, cpuMs, droppedScopes, scopes }
  }
}
