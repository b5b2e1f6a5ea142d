// Follows the stack of instrumented calls while anything is armed, and keeps statements from the first hit on.
import { MAX_STATEMENTS, stoppedInCaller } from '../recording.ts'
import type { Recorder, RecorderEvents, Recording, Script, Traps } from '../recording.ts'
import { LeadIns } from './lead-ins.ts'
import type { ProbeSite } from './sites.ts'
import {
  BRIEFLY,
  IN_FULL,
  markKept,
  StatementKeeper,
  withCallers,
  type KeptStatement,
  type RunningCall,
} from './statements.ts'
import { aside, mute, setArmed } from './switch.ts'
import { Throws } from './throws.ts'

/** A breakpoint in a loop can be hit thousands of times in a frame, and a full copy takes a millisecond. */
const MAX_HITS_IN_FULL = 100
/** The rest of a recording is kept for hits, and the calls that they are in. */
const MAX_OF_OTHER_CALLS = MAX_STATEMENTS - 500

interface OpenRecording {
  readonly statements: KeptStatement[]
  readonly start: number
  readonly gaps: Map<KeptStatement, number>
  readonly hitIn: Set<RunningCall>
  /** How many have been left out since the last. */
  leftOut: number
  full: boolean
  missedHits: number
}

function asksToStop(site: ProbeSite, call: RunningCall): boolean {
  const read = (name: string): unknown => {
    const slot = site.view.visible.get(name)
    if (!slot) throw new ReferenceError(`${name} cannot be read at this line`)
    return site.view.read(slot, call.reader)
  }
  return aside(() => site.trap!(read)) ?? false
}

const hasRoom = ({ statements, hitIn, full }: OpenRecording, call: RunningCall, hit: boolean): boolean =>
  !full && (statements.length < MAX_OF_OTHER_CALLS || hit || hitIn.has(call))

function leaveOut(recording: OpenRecording, hit: boolean): void {
  recording.leftOut++
  recording.missedHits += Number(hit)
}

function noteStack({ hitIn }: OpenRecording, innermost: RunningCall): void {
  for (let call: RunningCall | null = innermost; call; call = call.parent) hitIn.add(call)
}

export class StatementRecorder implements Recorder {
  readonly scripts = new Map<string, Script>()
  events: RecorderEvents | null = null
  readonly mute = mute

  readonly #keeper = new StatementKeeper(() => aside(() => this.events?.statement()))
  readonly #leadIns = new LeadIns(this.#keeper)
  readonly throws = new Throws(this.#keeper)
  #traps: Traps = { sites: new Map(), next: false, calls: new Set(), errors: false }
  #recording: OpenRecording | null = null
  #hits = 0
  /** The innermost call. */
  #top: RunningCall | null = null
  #sweepIsDue = false

  get watchesErrors(): boolean {
    return this.#traps.errors
  }

  arm(traps: Traps): void {
    for (const site of this.#traps.sites.keys() as Iterable<ProbeSite>) {
      site.trap = null
      site.routine.trapped = false
    }
    this.#traps = { ...traps, sites: new Map(traps.sites), calls: new Set(traps.calls) }
    for (const [site, trap] of traps.sites as ReadonlyMap<ProbeSite, ProbeSite['trap']>) {
      site.trap = trap
      site.routine.trapped = true
    }
    if (!traps.errors) this.throws.clear()
    this.#updateSwitch()
  }

  finish(): Recording | null {
    const recording = this.#recording
    this.#recording = null
    // What the next recording holds of these calls must be its own.
    for (let call = this.#top; recording && call; call = call.parent) {
      call.kept = null
      call.caller = null
    }
    this.#updateSwitch()
    if (!recording) return null
    const { statements, start, gaps, leftOut, missedHits } = recording
    return { statements, start, gaps, cut: leftOut > 0, missedHits }
  }

  thrown(value: unknown): Recording | null {
    return aside(() => this.throws.recordingOf(value)) ?? null
  }

  register(script: Script): void {
    this.scripts.set(script.path, script)
    aside(() => this.events?.registered(script))
  }

  /** A call is about to run a statement. While nothing is hit, this is all the work that most statements cause. */
  reach(call: RunningCall, site: ProbeSite): void {
    if (this.#top !== call) this.link(call)
    const { next, calls } = this.#traps
    if (this.#recording || call.routine.trapped || next || calls.size > 0) this.#consider(call, site)
  }

  /** Makes a call the innermost. */
  link(call: RunningCall): void {
    if (call.linked) {
      while (this.#top !== call) this.#pop()
      return
    }
    call.parent = this.#top
    call.linked = true
    this.#top = call
    if (!this.#sweepIsDue) this.#sweepSoon()
  }

  unlink(call: RunningCall): void {
    while (call.linked) this.#pop()
  }

  #pop(): void {
    const call = this.#top!
    this.#top = call.parent
    call.linked = false
    call.parent = null
    call.kept = null
    call.caller = null
  }

  /** The real stack is empty in a microtask, so a call that is still on ours has ended unseen. */
  #sweepSoon(): void {
    void Promise.resolve().then(() => {
      this.#sweepIsDue = false
      this.#leadIns.endTask()
      while (this.#top) {
        const call = this.#top
        if (call.routine.topLevel && this.watchesErrors) aside(() => this.throws.fail(call))
        this.#pop()
      }
    })
    this.#sweepIsDue = true
  }

  #consider(call: RunningCall, site: ProbeSite): void {
    const hit =
      site.trap !== null && !stoppedInCaller(site, call.parent?.site, this.#traps.sites) && asksToStop(site, call)
    const recording = this.#recording
    if (recording && !hasRoom(recording, call, hit)) leaveOut(recording, hit)
    else if (recording) aside(() => this.#append(recording, call, hit))
    else if (hit || this.#traps.next || this.#traps.calls.has(call)) aside(() => this.#begin(call, hit))
    else if (call.routine.trapped && this.#leadIns.affordable) aside(() => this.#leadIns.extend(call))
  }

  #begin(call: RunningCall, hit: boolean): void {
    // First, so that the host has time for the world of this statement.
    aside(() => this.events?.started())
    const leadIn = this.#leadIns.before(call)
    const statement = this.#keeper.keep(call, IN_FULL, hit)
    markKept(call, statement)
    const statements = withCallers([...leadIn, statement])
    const start = statements.length - 1
    this.#recording = { statements, start, gaps: new Map(), hitIn: new Set(), leftOut: 0, full: false, missedHits: 0 }
    noteStack(this.#recording, call)
    this.#hits = 0
  }

  #append(recording: OpenRecording, call: RunningCall, hit: boolean): void {
    const { statements } = recording
    if (hit) this.#hits++
    const statement = this.#keeper.keep(call, hit && this.#hits <= MAX_HITS_IN_FULL ? IN_FULL : BRIEFLY, hit)
    // An async caller that has come back in the middle of a statement is kept only now.
    const added = [statement]
    const last = statements[statements.length - 1].order
    for (let outer = statement.caller; outer && outer.order > last; outer = outer.caller) added.unshift(outer)

    if (statements.length + added.length > MAX_STATEMENTS) {
      recording.full = true
      leaveOut(recording, hit)
      return
    }
    if (hit) noteStack(recording, call)
    if (recording.leftOut > 0) recording.gaps.set(statement, recording.leftOut)
    recording.leftOut = 0
    statements.push(...added)
    markKept(call, statement)
  }

  #updateSwitch(): void {
    const { sites, next, calls, errors } = this.#traps
    setArmed(this.#recording !== null || sites.size > 0 || next || calls.size > 0 || errors)
  }
}

export const recorder = new StatementRecorder()
