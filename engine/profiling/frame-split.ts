import { WINDOW_FRAMES } from './frame-history.ts'
import type { FrameLog, FrameRecord } from './frame-log.ts'
import { Kind, type ScopeRing, slotOf } from './scope-ring.ts'

export interface SplitPart {
  readonly name: string
  /** The part that this one is inside. Parts without one do not overlap. */
  readonly within: string | null
  readonly meanMs: number
  readonly worstMs: number
}

const USE_FRAME = 'useFrame'

class Tally {
  /** Of the frame being read. */
  ms = 0
  sumMs = 0
  worstMs = 0
  readonly inner = new Map<string, Tally>()

  get(name: string): Tally {
    let tally = this.inner.get(name)
    if (!tally) {
      tally = new Tally()
      this.inner.set(name, tally)
    }
    return tally
  }

  endFrame(): void {
    this.sumMs += this.ms
    this.worstMs = Math.max(this.worstMs, this.ms)
    this.ms = 0
    for (const tally of this.inner.values()) tally.endFrame()
  }
}

function addFrame(ring: ScopeRing, frame: FrameRecord, scopes: Tally, render: Tally, other: Tally): void {
  let outer: Tally | null = null
  let inner: Tally | null = null
  /** The scope of a `useFrame`. The game's own scopes inside it are listed as if it were not there. */
  let component: Tally | null = null
  let passDepth = Infinity
  other.ms = frame.cpuMs
  for (let n = frame.firstScope; n < frame.endScope; n++) {
    const slot = slotOf(n)
    const kind = ring.kinds[slot]
    if (ring.depths[slot] === 0) component = null
    const depth = ring.depths[slot] - (component ? 1 : 0)
    if (depth > passDepth) continue
    const ms = ring.endMs[slot] - ring.startMs[slot]
    passDepth = kind === Kind.pass || kind === Kind.overlay ? depth : Infinity
    if (depth <= 1) inner = null
    if (depth === 0) outer = null
    if (kind > Kind.pass) continue
    if (depth === 0 && component) {
      component.ms -= ms
      scopes.get(USE_FRAME).ms -= ms
    } else if (depth === 0 && ring.startMs[slot] - frame.startMs < frame.cpuMs) other.ms -= ms
    if (kind === Kind.component && ring.depths[slot] === 0) {
      scopes.get(USE_FRAME).ms += ms
      component = scopes.get(USE_FRAME).get(ring.names[slot])
      component.ms += ms
    } else if (kind === Kind.pass) {
      // A render call inside one of the game's scopes counts once, as rendering.
      render.ms += ms
      if (outer) outer.ms -= ms
      if (inner) inner.ms -= ms
    } else if (depth === 0) {
      outer = scopes.get(ring.names[slot])
      outer.ms += ms
    } else if (depth === 1 && outer) {
      inner = outer.get(ring.names[slot])
      inner.ms += ms
    }
  }
  other.ms = Math.max(0, other.ms)
}

/** Means over frames of which only some have the scopes of `useFrame` would be too low, so earlier ones are left out. */
export function splitWindow({ componentsFrom, count }: FrameLog): number {
  return Math.min(count > componentsFrom ? count - componentsFrom : count, WINDOW_FRAMES)
}

/** Where the CPU time of the last 60 frames went: the outer two levels of scopes, then `render` and `other`. */
export function splitFrames(log: FrameLog, window = splitWindow(log)): SplitPart[] {
  const scopes = new Tally()
  const render = new Tally()
  const other = new Tally()
  let frames = 0
  for (let age = window - 1; age >= 0; age--) {
    const frame = log.back(age)
    if (!frame) continue
    addFrame(log.profiler.ring, frame, scopes, render, other)
    for (const tally of [scopes, render, other]) tally.endFrame()
    frames++
  }
  const part = (name: string, within: string | null, { sumMs, worstMs }: Tally): SplitPart => ({
    name,
    within,
    meanMs: sumMs / frames,
    worstMs,
  })
  // By name, since the order in which scopes first ran changes as the window moves.
  const sorted = (tally: Tally): [string, Tally][] => [...tally.inner].sort(([a], [b]) => (a < b ? -1 : 1))
  const named = sorted(scopes).flatMap(([name, tally]) => [
    part(name, null, tally),
    ...sorted(tally).map(([innerName, inner]) => part(innerName, name, inner)),
  ])
  return frames === 0 ? [] : [...named, part('render', null, render), part('other', null, other)]
}
