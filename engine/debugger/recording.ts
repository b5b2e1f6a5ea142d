// What instrumented code reports, and what is kept of it. A page cannot block, so a stop is a place in a recording.
import type { Kept } from './kept-value.ts'

export const MAX_STATEMENTS = 5000

/** One version of one of the game's files. A hot update registers another. */
export interface Script {
  /** From the project's root, with forward slashes. */
  readonly path: string
  /** The source as it was written, from which the running code was made. */
  readonly text: string
  /** In the order of the source. */
  readonly sites: readonly Site[]
}

/** Where a statement starts in the source. Lines and columns count from 1. */
export interface Site {
  readonly script: Script
  readonly line: number
  readonly column: number
  /** The same for all the statements of one function. */
  readonly routine: object
  /** The variables that can be read there, by their names in the source. */
  readonly names: readonly string[]
}

/** Whether a callback runs under its own line, as in `list.map((x) => x.y)`, and that line has had its stop in the caller. */
export function stoppedInCaller(
  site: Site,
  caller: Site | null | undefined,
  traps: ReadonlyMap<Site, unknown>,
): boolean {
  if (caller?.script !== site.script || caller.line !== site.line || caller.routine === site.routine) return false
  return [...traps.keys()].some(({ routine, line }) => routine === caller.routine && line === site.line)
}

/** One run of a function, or of a module's top level. */
export interface Call {
  readonly name: string
  /** Whether it waits at an `await` or a `yield` now. */
  readonly suspended: boolean
}

export interface Variable {
  readonly name: string
  readonly scope: 'local' | 'closure' | 'module'
  readonly value: Kept
}

/** A statement that was about to run. */
export interface Statement {
  readonly site: Site
  readonly call: Call
  /** The statement of the game's that this call was running under, which is earlier in the same recording. */
  readonly caller: Statement | null
  /** The innermost first, without those that are shadowed. */
  readonly variables: readonly Variable[]
  /** Whether the trap at its site stopped here. */
  readonly hit: boolean
  /** True for a caller that was kept in the middle of its statement, when the call was made. */
  readonly underWay: boolean
  /** What `RecorderEvents.statement` returned for it. */
  readonly world: unknown
}

export interface Recording {
  /**
   * In the order they ran. Before the one at `start` come its callers' statements, and the earlier statements of the
   * calls that have a trap in them. After it comes everything, until `finish`.
   */
  readonly statements: readonly Statement[]
  /** The index of the statement that set the recording off. */
  readonly start: number
  /**
   * How many statements were left out just before each of these. Near `MAX_STATEMENTS`, only hits and the calls that
   * they are in are kept, so that a step over a long call still arrives.
   */
  readonly gaps?: ReadonlyMap<Statement, number>
  /** Whether statements after the last were left out, for `MAX_STATEMENTS`. */
  readonly cut: boolean
  /** How many times a trap stopped among those. */
  readonly missedHits: number
}

/** Says whether to stop. `read` gives the live value of one of `Site.names`, and throws for one that has no value yet. */
export type Trap = (read: (name: string) => unknown) => boolean

/** What sets a recording off. While there is nothing, functions run their plain bodies. */
export interface Traps {
  /** Each is asked every time that its statement is reached, during a recording too. */
  readonly sites: ReadonlyMap<Site, Trap>
  /** Any statement. */
  readonly next: boolean
  /** The next statement of one of these. */
  readonly calls: ReadonlySet<Call>
  /** Keeps where each value was first thrown, for `thrown`. */
  readonly errors: boolean
}

export interface RecorderEvents {
  /** A file's top level is about to run. Traps that are set now catch its first statement. */
  registered(script: Script): void
  /** A recording has begun. The game is in the middle of a statement. */
  started(): void
  /** A statement is being kept. Instrumented code that this calls is not recorded. */
  statement(): unknown
}

export interface Recorder {
  /** The newest version of each file that has run, by its path. */
  readonly scripts: ReadonlyMap<string, Script>
  events: RecorderEvents | null
  /** Replaces the traps. A recording that is under way goes on. */
  arm(traps: Traps): void
  /** Until the undo, no trap is asked, and no statement or error is kept. Mutes may overlap, and an undo acts once. */
  mute(): () => void
  /** Ends the recording that is under way, if there is one. */
  finish(): Recording | null
  /** The statement that threw this value, after its callers, or null if no instrumented code saw it thrown lately. */
  thrown(value: unknown): Recording | null
}
