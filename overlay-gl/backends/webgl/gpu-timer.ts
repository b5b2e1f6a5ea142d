import { GpuTiming, type Pass, Slot } from '../../../engine/profiling/frame-data.ts'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { GpuTimer, TimerMode } from '../backend.ts'

const MAX_QUERIES_PER_FRAME = 128
const MAX_FRAMES_IN_FLIGHT = 12
/** The timer is tried again once another tool has left it alone for this many frames. */
const YIELD_FRAMES = 120
/** Firefox has it under the WebGL 1 name. */
const EXTENSIONS = ['EXT_disjoint_timer_query_webgl2', 'EXT_disjoint_timer_query']
const TIME_ELAPSED = 0x88bf
const GPU_DISJOINT = 0x8fbb

class Batch extends GpuTiming {
  readonly queries: WebGLQuery[] = []
  readonly querySlots: number[] = []
  used = 0
}

/** Times a frame as back-to-back queries, since WebGL lets only one be open. Each query is charged to a slot. */
export class WebGLTimer implements GpuTimer {
  readonly #gl: WebGL2RenderingContext
  readonly #onTiming: (timing: GpuTiming) => void
  readonly #beginQuery: WebGL2RenderingContext['beginQuery']
  readonly #unwrap: () => void
  readonly #supported: boolean
  readonly #inFlight: Batch[] = []
  readonly #spare: Batch[] = []
  #batch: Batch | null = null
  /** The slot of the open query, or -1. */
  #slot = -1
  #yieldFrames = 0

  constructor(gl: WebGL2RenderingContext, onTiming: (timing: GpuTiming) => void) {
    this.#gl = gl
    this.#onTiming = onTiming
    this.#supported = EXTENSIONS.some((name) => gl.getExtension(name))
    this.#beginQuery = gl.beginQuery.bind(gl)
    // Another profiler's query would fail while ours is open, so ours steps aside the moment it asks.
    this.#unwrap = wrapMethod(gl, 'beginQuery', (beginQuery) => (target, query) => {
      if (target === TIME_ELAPSED) this.#yield()
      beginQuery(target, query)
    })
  }

  get problem(): string {
    if (!this.#supported) return 'this browser has no GPU timer'
    return this.#yieldFrames > 0 ? 'another tool holds the GPU timer' : ''
  }

  beginFrame(frame: number, mode: TimerMode): void {
    if (this.#yieldFrames > 0) this.#yieldFrames--
    if (mode === 'off' || this.problem || this.#inFlight.length >= MAX_FRAMES_IN_FLIGHT) return
    const batch = this.#spare.pop() ?? new Batch()
    this.#batch = batch
    batch.frame = frame
    batch.detailed = mode === 'passes'
    batch.used = 0
    batch.droppedSegments = 0
  }

  charge(slot: number): void {
    const batch = this.#batch
    if (!batch) return
    if (!batch.detailed) {
      // Only the list of passes shows the overlay's own time.
      if (slot === Slot.overlay) return this.suspend()
      slot = Slot.unattributed
    } else if (slot !== Slot.overlay && batch.used >= MAX_QUERIES_PER_FRAME) {
      if (slot >= Slot.firstPass) batch.droppedSegments++
      slot = Slot.dropped
    }
    if (slot === this.#slot) return
    const gl = this.#gl
    if (this.#slot >= 0) gl.endQuery(TIME_ELAPSED)
    else if (gl.getQuery(TIME_ELAPSED, gl.CURRENT_QUERY)) return this.#yield()
    batch.queries[batch.used] ??= gl.createQuery()
    this.#beginQuery(TIME_ELAPSED, batch.queries[batch.used])
    batch.querySlots[batch.used] = slot
    batch.used++
    this.#slot = slot
  }

  suspend(): void {
    if (this.#slot >= 0) this.#gl.endQuery(TIME_ELAPSED)
    this.#slot = -1
  }

  endFrame(passes: readonly Pass[], slotCount: number): void {
    this.suspend()
    const batch = this.#batch
    if (!batch) return
    this.#batch = null
    batch.setPasses(passes, slotCount)
    this.#inFlight.push(batch)
  }

  abandonFrame(): void {
    this.suspend()
    if (this.#batch) this.#spare.push(this.#batch)
    this.#batch = null
  }

  poll(): void {
    const gl = this.#gl
    const inFlight = this.#inFlight
    if (inFlight.length === 0) return
    // A disjoint event, such as a change of GPU clock, spoils every result that has not been read.
    if (gl.getParameter(GPU_DISJOINT)) this.#spare.push(...inFlight.splice(0))
    while (inFlight.length > 0) {
      const batch = inFlight[0]
      if (batch.used > 0 && !gl.getQueryParameter(batch.queries[batch.used - 1], gl.QUERY_RESULT_AVAILABLE)) return
      inFlight.shift()
      this.#spare.push(batch)
      if (batch.used > 0) this.#onTiming(this.#read(batch))
    }
  }

  dispose(): void {
    this.abandonFrame()
    this.#unwrap()
    for (const batch of [...this.#inFlight.splice(0), ...this.#spare.splice(0)]) {
      for (const query of batch.queries) this.#gl.deleteQuery(query)
    }
  }

  #read(batch: Batch): GpuTiming {
    const gl = this.#gl
    batch.clearTimes()
    for (let i = 0; i < batch.used; i++)
      batch.add(batch.querySlots[i], gl.getQueryParameter(batch.queries[i], gl.QUERY_RESULT) / 1e6)
    return batch
  }

  #yield(): void {
    this.abandonFrame()
    this.#yieldFrames = YIELD_FRAMES
  }
}
