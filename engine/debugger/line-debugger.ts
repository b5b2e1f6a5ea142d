// The one machinery behind the panel, the editor, the verbs, the fixture and MCP. Every method throws a clear error for
// what it cannot do, and then changes nothing.
import type { Signal } from '../base/signal.ts'
import type { Primitive } from './kept-value.ts'

export interface BreakpointOptions {
  /** An expression over the variables at the line. */
  readonly condition?: string | undefined
  /** Stops from this hit on. A hit is a time that the line is reached with its condition true. */
  readonly fromHit?: number | undefined
}

export interface Breakpoint {
  readonly file: string
  /** A line of `LineDebugger.textOf(file)`, from 1. */
  readonly line: number
  readonly condition: string
  readonly fromHit: number
  /** Since the page loaded. */
  readonly hits: number
  /** Why it cannot stop the game now, such as a file that has not loaded, or ''. */
  readonly problem: string
}

export interface StackFrame {
  readonly name: string
  readonly file: string
  readonly line: number
}

export interface LineStop {
  readonly reason: 'breakpoint' | 'step' | 'next' | 'error'
  readonly file: string
  readonly line: number
  /** The text of the file as it ran. */
  readonly text: string
  /** The innermost first. */
  readonly frames: readonly StackFrame[]
  /** The message of what was thrown, or ''. */
  readonly error: string
  /** The statement's place in the recording, from 1, and the recording's length. */
  readonly position: number
  readonly length: number
  /** What the user should know of this stop, such as a recording that was cut. */
  readonly notes: readonly string[]
  /** What `DebugHost.keepWorld` gave at this statement. */
  readonly world: unknown
}

export interface Local {
  readonly name: string
  /** A primitive is itself, and anything else is its `text`. */
  readonly value: Primitive
  /** One short line, as code would write it. */
  readonly text: string
  readonly scope: 'local' | 'closure' | 'module' | 'field'
  readonly expandable: boolean
  /** True for a field beyond what was recorded. It is read now, and may have changed since the statement. */
  readonly now: boolean
}

export interface Locals {
  readonly locals: readonly Local[]
  /** How many more there are than are listed. */
  readonly more: number
}

export type StepKind = 'in' | 'over' | 'out' | 'back'

/** The overlay's side: what holds the game while a stop lasts. */
export interface DebugHost {
  /** Lets the frame finish, and runs no other. It may be called in the middle of one of the game's statements. */
  hold(): void
  /** Lets the game run. */
  run(): void
  /** Runs one tick of the held game. */
  step(): Promise<void>
  /** On the engine, keeps what `dump` needs of the statement that is about to run. */
  keepWorld?(): unknown
  /** What the user should know of how the game is held. They are among the stop's notes. */
  readonly notes?: readonly string[]
}

export interface LineDebugger {
  /** Emits after any change to what is read here, and never in the middle of the game's code. */
  readonly changed: Signal
  /** The paths of the files that have run. */
  readonly files: readonly string[]
  readonly breakpoints: readonly Breakpoint[]
  /** True from the moment that the game is held, which is a task before `stop` is there. */
  readonly holding: boolean
  readonly stop: LineStop | null
  /** Rises with each stop, and each step. */
  readonly sequence: number
  /** Whether the next statement, or the rest of an async function, is waited for. */
  readonly waiting: boolean
  /** The index in `stop.frames` that `locals` and `evaluate` read by default. */
  readonly frame: number
  /** It is stored, so that an error during the next start stops too. */
  readonly breakOnErrors: boolean
  /** Whether anything is set that could stop the game. */
  readonly armed: boolean

  /** A stop that came before there was a host is held now. The undo ends any stop, and leaves the clock to the host. */
  connect(host: DebugHost): () => void
  /** The text that a file's running code was made from, or null. */
  textOf(file: string): string | null
  /** The path that a name or the end of a path means, among the files that have run and `others`. */
  resolve(name: string, others?: readonly string[]): string

  /** A line with no statement moves it to the next that has one. It replaces a breakpoint that is there. */
  setBreakpoint(file: string, line: number, options?: BreakpointOptions): Breakpoint
  /** Without a line, all in the file, and without a file, all. Returns those that were cleared. */
  clearBreakpoints(file?: string, line?: number): Breakpoint[]
  /** False takes it back. */
  breakNext(on?: boolean): void
  setBreakOnErrors(on: boolean): void
  /** Call with what was left uncaught. Returns whether the game is now stopped at the line that threw it. */
  uncaught(error: unknown): boolean

  /** Until the undo, the game's code hits no breakpoint and is not recorded. It is for code that the tools run. */
  mute(): () => void

  /** Resolves when a recording that is under way has become a stop. */
  settled(): Promise<void>
  /** Past the end of the recording it runs the game on. It gives null if no statement has come by then. */
  step(kind: StepKind): Promise<LineStop | null>
  /** Goes to the recording's next hit, or else lets the game run and gives null. */
  continue(): LineStop | null
  /** Ends the stop, since something else has let the game go on. */
  leave(): void

  selectFrame(index: number): void
  /** A frame's variables, or the fields at a path such as `['ball', 'position']`. */
  locals(frame?: number, path?: readonly string[]): Locals
  /** The value of an expression over a frame's recorded variables, as plain data. */
  evaluate(expression: string, frame?: number): unknown
}
