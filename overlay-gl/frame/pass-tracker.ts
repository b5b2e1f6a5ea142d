import { Pass, Slot } from '../../engine/profiling/frame-data.ts'
import type { Profiler } from '../../engine/profiling/profiler.ts'
import { Kind } from '../../engine/profiling/scope-ring.ts'
import { realNow } from '../../engine/time/real-time.ts'
import type { DrawCounter } from '../backends/webgl/draw-counter.ts'
import type { GpuTimer } from '../backends/webgl/gpu-timer.ts'

/** Passes beyond this many in a frame share the last row. */
const MAX_PASSES = 256

/** Charges every moment of a frame to the innermost open pass: its draws, its CPU time and its GPU time. */
export class PassTracker {
  /** The open frame's passes. One takes its place when it ends, so shadows and mirrors come before their scene. */
  order: Pass[] = []
  readonly #counter: DrawCounter
  readonly #timer: GpuTimer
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

  constructor(counter: DrawCounter, timer: GpuTimer, profiler: Profiler) {
    this.#profiler = profiler
    this.#counter = counter
    this.#timer = timer
  }

  get current(): Pass | undefined {
    return this.#stack[this.#stack.length - 1]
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
    this.#used = this.#sinceCalls = this.#sinceTriangles = 0
    this.#shadows = null
    this.#counter.restart()
  }

  /** A new pass, or the one before if both join and share their name. */
  pass(name: string, joins: boolean): Pass {
    const last = this.order[this.order.length - 1]
    if (joins && last?.joins && last.name === name) return last
    if (this.#used === MAX_PASSES) return Object.assign(this.#pool[MAX_PASSES - 1], { name: 'other passes' })
    const slot = Slot.firstPass + this.#used
    return (this.#pool[this.#used++] ??= new Pass(slot)).reset(name, joins)
  }

  /** All of a frame's shadow work is one pass. */
  shadows(): Pass {
    return (this.#shadows ??= this.pass('shadows', false))
  }

  enter(pass: Pass): void {
    this.#settle()
    this.#scopeTokens[this.#stack.length] = this.#profiler.open(pass.name || 'pass', Kind.pass)
    this.#stack.push(pass)
    this.#timer.charge(pass.slot)
  }

  leave(): void {
    this.#settle()
    const pass = this.#stack.pop()
    if (pass) this.#profiler.close(this.#scopeTokens[this.#stack.length], pass.name)
    if (pass && !this.#stack.includes(pass)) this.list(pass)
    this.#timer.charge((this.current ?? this.#outside).slot)
  }

  /** Gives a pass its place now. */
  list(pass: Pass): void {
    if (!pass.listed) this.order.push(pass)
    pass.listed = true
  }

  /** Numbers the names that occur twice, so that a name finds one pass. */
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
    const { calls, triangles } = this.#counter
    pass.cpuMs += now - this.#sinceMs
    pass.calls += calls - this.#sinceCalls
    pass.triangles += triangles - this.#sinceTriangles
    this.#sinceMs = now
    this.#sinceCalls = calls
    this.#sinceTriangles = triangles
  }
}
