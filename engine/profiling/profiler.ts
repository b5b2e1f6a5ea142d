import { realNow } from '../time/real-time.ts'
import { quote } from '../base/text.ts'
import { Kind, ScopeRing, slotOf } from './scope-ring.ts'

export const MAX_SCOPE_DEPTH = 32
export const MAX_SCOPES_PER_FRAME = 8192

/** Records nested CPU scopes. No call allocates, and a mistake is reported through `problem` and never thrown. */
export class Profiler {
  readonly ring = new ScopeRing()
  /** The latest unbalanced call, until its reader empties it. */
  problem = ''
  /** Scopes past a limit since `refill`. */
  dropped = 0
  readonly #clock: { now(): number }
  /** The slot of each open scope, or -1 for one that was dropped. */
  readonly #slots = new Int32Array(MAX_SCOPE_DEPTH)
  #depth = 0
  /** `end` closes no scope at or below this depth, so a stray call cannot close a tick or a pass. */
  #floor = 0
  #room = MAX_SCOPES_PER_FRAME
  /** The slot of the latest stall, or -1. A following stall of the same name is merged into it. */
  #lastStall = -1

  constructor(clock: { now(): number } = { now: realNow }) {
    this.#clock = clock
  }

  begin(name: string, kind: Kind = Kind.game): void {
    const depth = this.#depth++
    const slot = this.#add(name, kind, depth)
    if (depth >= MAX_SCOPE_DEPTH) return
    this.#slots[depth] = slot
    if (slot >= 0) {
      const nowMs = this.#clock.now()
      this.ring.startMs[slot] = nowMs
      this.ring.endMs[slot] = nowMs
    }
  }

  end(): void {
    if (this.#depth > this.#floor) this.#pop()
    else this.problem = 'hud.end() had no hud.begin(). A scope ends in the callback, tick or pass that began it'
  }

  /** Begins a scope that only `close` can end. Returns the token for it. */
  open(name: string, kind: Kind): number {
    const token = this.#floor
    this.begin(name, kind)
    this.#floor = this.#depth
    return token
  }

  /** Ends the innermost `open` scope, and any left open in it. `name` is for a scope whose name came late. */
  close(token: number, name?: string): void {
    this.settle()
    if (this.#depth === 0) return
    const slot = this.#pop()
    if (name && slot >= 0) this.ring.names[slot] = name
    this.#floor = token
  }

  /** Ends what `begin` left open. Call it when the game's callback has returned. */
  settle(): void {
    this.#lastStall = -1
    if (this.#depth === this.#floor) return
    const slot = this.#slots[Math.min(this.#depth, MAX_SCOPE_DEPTH) - 1]
    const name = slot < 0 ? '…' : this.ring.names[slot]
    this.problem = `hud.begin(${quote(name)}) had no hud.end(). Pair them in one callback, or use hud.scope`
    while (this.#depth > this.#floor) this.#pop()
  }

  /**
   * Records GL work that began at `startMs` and has just ended. Consecutive stalls of one name merge into one scope.
   */
  stall(name: string, kind: Kind, startMs: number, count: number, bytes: number): void {
    const { ring } = this
    let slot = this.#lastStall
    if (slot < 0 || ring.names[slot] !== name) {
      slot = this.#add(name, kind, this.#depth)
      if (slot < 0) return
      ring.startMs[slot] = startMs
      ring.endMs[slot] = startMs
    }
    ring.endMs[slot] += this.#clock.now() - startMs
    ring.counts[slot] += count
    ring.bytes[slot] += bytes
    this.#lastStall = slot
  }

  /** Resets the limit on scopes for the next frame. */
  refill(): void {
    this.#room = MAX_SCOPES_PER_FRAME
    this.dropped = 0
    this.#lastStall = -1
  }

  /** The first scope from `from` on that began at or after `ms`. */
  firstSince(from: number, ms: number): number {
    const { ring } = this
    let n = ring.head
    while (n > from && ring.holds(n - 1) && ring.startMs[slotOf(n - 1)] >= ms) n--
    return n
  }

  #add(name: string, kind: Kind, depth: number): number {
    this.#lastStall = -1
    // Passes may exceed the limit, so that a game with too many scopes still sees its rendering.
    const exempt = (kind === Kind.pass || kind === Kind.overlay) && this.#room > -MAX_SCOPES_PER_FRAME
    if (depth < MAX_SCOPE_DEPTH && (this.#room > 0 || exempt)) {
      this.#room--
      return this.ring.add(name, kind, depth)
    }
    this.dropped++
    return -1
  }

  #pop(): number {
    const depth = --this.#depth
    const slot = depth < MAX_SCOPE_DEPTH ? this.#slots[depth] : -1
    if (slot >= 0) this.ring.endMs[slot] = this.#clock.now()
    this.#lastStall = -1
    return slot
  }
}
