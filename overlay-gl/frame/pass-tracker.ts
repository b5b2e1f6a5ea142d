import { Pass, Slot } from '../../engine/profiling/frame-data.ts'
import type { Profiler } from '../../engine/profiling/profiler.ts'
import { Kind } from '../../engine/profiling/scope-ring.ts'
import { realNow } from '../../engine/time/real-time.ts'
import type { DrawCounts, GpuTimer } from '../backends/backend.ts'

/** Passes beyond this many in a frame are added to the last one. */
const MAX_PASSES = 256

interface Meters {
  readonly counts: DrawCounts
  readonly timer: Pick<GpuTimer, 'charge'>
}

/** Charges every moment of a frame to the innermost open pass: its draws, its CPU time and its GPU time. */
export class PassTracker {
  /** The open frame's passes. One takes its place when it ends, so shadows and mirrors come before their scene. */
  order: Pass[] = []
  /** The pass that ended last. */
  last: Pass | undefined
  readonly #meters: Meters
  readonly #profiler: Profiler
  readonly #outside = new Pass(Slot.unattributed)
  readonly #stack: Pass[] = []
  readonly #scopeTokens: number[] = []
  /** The two sets of pass objects take turns, so the last frame stays readable while the next is recorded. */
  #pool: Pass[] = []
  #other = { pool: [] as Pass[], order: [] as Pass[] }
  #used = 0
  #shadows: Pass | null = null
  #sinceMs = 0
  #sinceCalls = 0
  #sinceTriangles = 0

  constructor(meters: Meters, profiler: Profiler) {
    this.#profiler = profiler
    this.#meters = meters
  }

  get current(): Pass | undefined {
    return this.#stack[this.#stack.length - 1]
  }

  /** Draw calls of the frame so far. */
  get calls(): number {
    return this.#meters.counts.calls
  }

  get slotCount(): number {
    return Slot.firstPass + this.#used
  }

  get shadowCalls(): number {
    return this.#shadows?.calls ?? 0
  }

  beginFrame(): void {
    const other = this.#other
    const { pool, order } = other
    other.pool = this.#pool
    other.order = this.order
    this.#pool = pool
    this.order = order
    // Setting the length to 0 would free the array's storage on every frame.
    while (order.length > 0) order.pop()
    this.#used = 0
    this.#sinceCalls = 0
    this.#sinceTriangles = 0
    this.#shadows = null
    this.last = undefined
    this.#meters.counts.restart()
  }

  /** The pass before if both join and share their name, or another run of an earlier pass, or a new one. */
  pass(name: string, joins: boolean, key = NaN): Pass {
    const { last } = this
    if (joins && last?.joins && last.name === name) return last
    for (let i = 0; i < this.#used; i++) {
      const earlier = this.#pool[i]
      if (earlier.key !== key || earlier.name !== name) continue
      earlier.count++
      return earlier
    }
    if (this.#used === MAX_PASSES) {
      const rest = this.#pool[MAX_PASSES - 1]
      rest.name = 'other passes'
      return rest
    }
    const index = this.#used
    this.#used++
    this.#pool[index] ??= new Pass(Slot.firstPass + index)
    return this.#pool[index].reset(name, joins, key)
  }

  /** All of a frame's shadow work is one pass. */
  shadows(): Pass {
    this.#shadows ??= this.pass('shadows', false)
    return this.#shadows
  }

  enter(pass: Pass): void {
    this.#settle()
    pass.scope = this.#profiler.ring.head
    this.#scopeTokens[this.#stack.length] = this.#profiler.open(pass.name || 'pass', Kind.pass)
    this.#stack.push(pass)
    this.#meters.timer.charge(pass.slot)
  }

  leave(): void {
    this.#settle()
    const pass = this.#stack.pop()
    if (pass) this.#profiler.close(this.#scopeTokens[this.#stack.length], pass.name)
    if (pass && !this.#stack.includes(pass)) this.list(pass)
    this.last = pass
    this.#meters.timer.charge((this.current ?? this.#outside).slot)
  }

  /** Gives a pass its place now. */
  list(pass: Pass): void {
    if (!pass.listed) this.order.push(pass)
    pass.listed = true
  }

  /** Numbers the names that still occur twice, so that a name finds one pass. */
  endFrame(): void {
    const { order } = this
    for (let i = order.length - 1; i >= 0; i--) order[i].name ||= 'pass'
    for (let i = order.length - 1; i > 0; i--) {
      let earlier = 0
      for (let j = 0; j < i; j++) if (order[j].name === order[i].name) earlier++
      if (earlier > 0) order[i].name += ` ${earlier + 1}`
    }
  }

  #settle(): void {
    const pass = this.current ?? this.#outside
    const now = realNow()
    const { calls, triangles } = this.#meters.counts
    pass.cpuMs += now - this.#sinceMs
    pass.calls += calls - this.#sinceCalls
    pass.triangles += triangles - this.#sinceTriangles
    this.#sinceMs = now
    this.#sinceCalls = calls
    this.#sinceTriangles = triangles
  }
}
