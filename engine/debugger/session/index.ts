import { Signal } from '../../base/signal.ts'
import type { Storage } from '../../base/storage.ts'
import { StoredMap } from '../../base/stored-map.ts'
import { errorText, plural, quote } from '../../base/text.ts'
import { nextTask } from '../../time/real-time.ts'
import type {
  Breakpoint,
  BreakpointOptions,
  DebugHost,
  LineDebugger,
  LineStop,
  Locals,
  StepKind,
} from '../line-debugger.ts'
import type { Call, Recorder, Recording, Statement } from '../recording.ts'
import type { LineBreakpoint } from './breakpoint.ts'
import { Breakpoints } from './breakpoints.ts'
import { compileAt, recordedVariables } from './expressions.ts'
import { resolveFile } from './file-names.ts'
import { localsAt } from './locals.ts'
import { stackOf, stepTarget } from './steps.ts'
import { Stop } from './stop.ts'

/** A statement that is waited for: the next of `call`, or with null, any. */
interface Wait {
  readonly call: Call | null
  readonly reason: 'next' | 'step'
}

/** The page's line debugger: it sets the recorder's traps, and turns what that records into stops. */
export class DebugSession implements LineDebugger {
  readonly changed = new Signal()
  sequence = 0
  frame = 0
  readonly #recorder: Recorder
  readonly #breakpoints: Breakpoints
  readonly #switches: StoredMap<true>
  #host: DebugHost | null = null
  #stop: Stop | null = null
  #report: LineStop | null = null
  #notes = ''
  #wait: Wait | null = null
  /** While a recording is under way, resolves when it has been taken. */
  #recording: Promise<void> | null = null
  /** Code that a pause does not hold may hit these in every frame, so each is recorded once in a stop. */
  readonly #spent = new Set<LineBreakpoint>()

  constructor(recorder: Recorder, storage: Storage) {
    this.#recorder = recorder
    this.#breakpoints = new Breakpoints(recorder.scripts, storage)
    this.#switches = new StoredMap(storage, 'breaks', (value) => value === true)
    recorder.events = {
      registered: (script) => {
        this.#breakpoints.follow(script)
        this.#update()
      },
      started: () => this.#started(),
      statement: () => this.#host?.keepWorld?.(),
    }
    this.#update()
  }

  get files(): string[] {
    return [...this.#recorder.scripts.keys()].sort()
  }

  get breakpoints(): Breakpoint[] {
    return this.#breakpoints.list.map(({ report }) => report)
  }

  get holding(): boolean {
    return this.#stop !== null || this.#recording !== null
  }

  get stop(): LineStop | null {
    if (!this.#stop) return null
    const failure = this.#hitBy(this.#stop.statement)?.failure
    const notes = [...(failure ? [`The condition could not be read: ${failure}`] : []), ...(this.#host?.notes ?? [])]
    // The host does not report a change to its notes.
    if (notes.join() !== this.#notes) this.#report = null
    this.#notes = notes.join()
    this.#report ??= this.#stop.report(notes)
    return this.#report
  }

  get waiting(): boolean {
    return this.#wait !== null
  }

  get breakOnErrors(): boolean {
    return this.#switches.entries.has('errors')
  }

  get armed(): boolean {
    return this.breakOnErrors || this.waiting || this.#breakpoints.list.length > 0
  }

  connect(host: DebugHost): () => void {
    this.#host = host
    if (this.holding) host.hold()
    return () => {
      if (this.#host !== host) return
      this.#host = null
      this.leave()
    }
  }

  textOf(file: string): string | null {
    return this.#recorder.scripts.get(file)?.text ?? null
  }

  resolve(name: string, others: readonly string[] = []): string {
    return resolveFile(name, this.files, others)
  }

  setBreakpoint(file: string, line: number, options: BreakpointOptions = {}): Breakpoint {
    const { report } = this.#breakpoints.set(file, line, options)
    this.#update()
    return report
  }

  clearBreakpoints(file?: string, line?: number): Breakpoint[] {
    const cleared = this.#breakpoints.clear(file, line)
    this.#update()
    return cleared.map(({ report }) => report)
  }

  breakNext(on = true): void {
    if (on && this.holding) throw new Error('the game is stopped already. step in goes to the next statement')
    this.#wait = on ? { call: null, reason: 'next' } : null
    this.#update()
  }

  setBreakOnErrors(on: boolean): void {
    this.#switches.set('errors', on || undefined)
    this.#update()
  }

  uncaught(error: unknown): boolean {
    const recording = this.breakOnErrors ? this.#recorder.thrown(error) : null
    if (!recording) return false
    const take = (): void => {
      // The first error stands, since later ones often follow from it.
      if (!this.#stop?.errors.size) this.#take(recording, errorText(error))
    }
    this.#host?.hold()
    if (this.#recording) void this.#recording.then(() => (this.#stop ? take() : undefined))
    else take()
    return true
  }

  mute(): () => void {
    return this.#recorder.mute()
  }

  async settled(): Promise<void> {
    await this.#recording
  }

  async step(kind: StepKind): Promise<LineStop | null> {
    if (this.#recording) await this.#recording
    const stop = this.#stopped()
    const target = stepTarget(stop.statements, stop.index, kind)
    const hit = kind === 'back' ? -1 : this.#nextHit(stop, typeof target === 'number' ? target : Infinity)
    if (hit >= 0) return this.#moveTo(stop, hit, 'breakpoint')
    if (typeof target === 'number') return this.#moveTo(stop, target, 'step')
    if (kind === 'back') throw new Error('this is the first recorded statement. Set a breakpoint earlier, and continue')
    if (stop.cut)
      throw new Error('the recording was cut before that statement. Set a breakpoint on its line, and continue')

    this.leave()
    const wait: Wait = { call: target === 'none' ? null : target, reason: 'step' }
    this.#wait = wait
    this.#update()
    await this.#host?.step()
    await this.#recording
    if (this.#wait === wait) this.#host?.run()
    return this.stop
  }

  continue(): LineStop | null {
    const stop = this.#stopped()
    const hit = this.#nextHit(stop, Infinity)
    if (hit >= 0) return this.#moveTo(stop, hit, 'breakpoint')
    this.leave()
    this.#host?.run()
    return null
  }

  leave(): void {
    if (!this.holding) return
    this.#recorder.finish()
    this.#recording = null
    this.#stop = null
    this.#wait = null
    this.#spent.clear()
    this.frame = 0
    this.#update()
  }

  selectFrame(index: number): void {
    this.#statementOf(index)
    this.frame = index
    this.#update()
  }

  locals(frame = this.frame, path: readonly string[] = []): Locals {
    return localsAt(this.#statementOf(frame), path)
  }

  evaluate(expression: string, frame = this.frame): unknown {
    const statement = this.#statementOf(frame)
    return compileAt(statement.site, expression)(recordedVariables(statement))
  }

  #started(): void {
    const finished: Promise<void> = nextTask().then(() => {
      if (this.#recording !== finished) return
      this.#recording = null
      const recording = this.#recorder.finish()
      if (recording) this.#take(recording)
    })
    this.#recording = finished
    if (!this.#stop) this.#host?.hold()
  }

  #take(recording: Recording, error?: string): void {
    const { statements, start } = recording
    for (const breakpoint of this.#breakpoints.list) {
      for (const statement of statements) breakpoint.recorded(statement)
      if (statements.some((statement) => breakpoint.stopsAt(statement))) this.#spent.add(breakpoint)
    }
    if (this.#stop) this.#stop.add(recording, error)
    else {
      this.#stop = new Stop(recording, statements[start].hit ? 'breakpoint' : (this.#wait?.reason ?? 'step'), error)
      this.sequence++
    }
    this.#wait = null
    this.#update()
  }

  #hitBy(statement: Statement): LineBreakpoint | undefined {
    return this.#breakpoints.list.find((breakpoint) => breakpoint.stopsAt(statement))
  }

  /** The index of the first hit or error after the stop's statement and up to `last`, or -1. */
  #nextHit({ statements, index, errors }: Stop, last: number): number {
    return statements.findIndex((each, i) => i > index && i <= last && (errors.has(each) || this.#hitBy(each)))
  }

  #moveTo(stop: Stop, index: number, reason: LineStop['reason']): LineStop {
    stop.moveTo(index, reason)
    this.frame = 0
    this.sequence++
    this.#update()
    return this.stop!
  }

  #stopped(): Stop {
    if (this.#stop) return this.#stop
    throw new Error('the game is not stopped at a line. Set a breakpoint with break at <file:line>, or type break next')
  }

  #statementOf(frame: number): Statement {
    const stack = stackOf(this.#stopped().statement)
    if (stack[frame]) return stack[frame]
    throw new RangeError(`there is no frame ${quote(frame)}. The stack has ${plural(stack.length, 'frame')}, from 0`)
  }

  #update(): void {
    const call = this.#wait?.call
    this.#recorder.arm({
      sites: new Map(this.#breakpoints.list.filter((each) => !this.#spent.has(each)).flatMap(({ traps }) => traps)),
      next: call === null,
      calls: this.#stop?.waitingCalls ?? new Set(call ? [call] : []),
      errors: this.breakOnErrors,
    })
    this.#report = null
    queueMicrotask(this.changed.emit)
  }
}
