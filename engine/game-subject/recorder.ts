import type { TickOutput, Timeline } from '../devtools/capabilities.ts'
import { overlayLink } from '../devtools/current.ts'
import type { Changes, Dump } from '../devtools/reports.ts'
import type { TickShapes } from '../devtools/overlay-link.ts'
import { set } from '../devtools/state.ts'
import { quote } from '../base/text.ts'
import { muted } from '../debugger/muted.ts'
import type { LogLine } from '../log/log-ring.ts'
import { pageLog } from '../log/page-log.ts'
import type { Vec3 } from '../draw/placement.ts'
import { presentValues } from '../scene-subject/game-values.ts'
import { changesBetween } from '../simulation/changes.ts'
import { dumpOf } from '../simulation/dump.ts'
import type { Game, TickObserver } from '../simulation/game.ts'
import { type Moment, restoreMoment, saveMoment } from '../simulation/moment.ts'
import type { PhysicsState } from '../simulation/physics-state.ts'
import { Transform } from '../simulation/traits.ts'
import { rowOf, valueAt, type WorldFrame } from '../simulation/world-frame.ts'
import { compile, type Reader } from './expression.ts'
import type { Scope } from './game-objects.ts'

const RECORDED_FRAMES = 600
const MAX_LINES_PER_TICK = 16

interface GrowingOutput extends TickOutput {
  shapes: TickShapes | null
  readonly lines: LogLine[]
}

interface Recorded extends TickOutput {
  readonly moment: Moment
  /** The exposed values and the physics counts. */
  readonly values: Scope['values']
}

/** The last ten seconds. A frame is kept as its tick starts, so it has the edits that were made while it was the present. */
export class Recorder implements Timeline, TickObserver {
  /** The frame that the timeline shows, unless that is the present. */
  scrubbed: Recorded | null = null
  readonly #game: Game
  readonly #rewound: () => void
  #on = false
  #past: Recorded[] = []
  #output: GrowingOutput = { shapes: null, lines: [] }
  #scrubbedPhysics: PhysicsState | null = null
  #plot: { expression: string; read: Reader; values: WeakMap<Moment, number> } | null = null

  constructor(game: Game, rewound: () => void) {
    this.#game = game
    this.#rewound = rewound
  }

  get count(): number {
    return this.#on ? this.#past.length + 1 : 0
  }

  get shown(): number {
    return this.scrubbed ? this.scrubbed.moment.tick - this.#past[0].moment.tick : this.count - 1
  }

  get shownTick(): number {
    return this.scrubbed?.moment.tick ?? this.#game.tickCount
  }

  get scrubbing(): boolean {
    return this.scrubbed !== null
  }

  get shownOutput(): TickOutput {
    return this.scrubbed ?? this.#output
  }

  /** Built when it is first asked for, since only the physics panel needs it. */
  get scrubbedPhysics(): PhysicsState | null {
    if (!this.scrubbed) return null
    this.#scrubbedPhysics ??= this.#game.physics.rebuild(this.scrubbed.moment.physics)
    return this.#scrubbedPhysics
  }

  get ghosts(): (Vec3 & { id: number })[] {
    const table = this.scrubbed?.moment.frame.tables.get(Transform)
    const ended = [...(table?.ids ?? [])].filter((id) => this.#game.ids.get(id) === undefined)
    return ended.map((id) => ({ ...(valueAt(table!, rowOf(table!.ids, id), Number) as Vec3), id }))
  }

  setRecording(on: boolean): void {
    if (on === this.#on) return
    this.#on = on
    this.#listen(on)
    this.clear()
  }

  /** Runs ticks that leave the game as they found it, and keeps them out of the recording. */
  without<T>(work: () => T): T {
    const output = this.#output
    const { scrubbed } = this
    this.#show(null)
    this.#listen(false)
    try {
      return work()
    } finally {
      this.#output = output
      this.#show(scrubbed)
      this.#listen(this.#on)
      if (!this.#on) this.#game.physics.forget()
    }
  }

  clear(): void {
    this.#show(null)
    this.#past = []
    this.#output = { shapes: null, lines: [] }
    this.#game.physics.forget()
  }

  before(): void {
    if (this.scrubbed) this.#show(null)
    const last = this.#past.at(-1)?.moment
    if (last && last.tick !== this.#game.tickCount - 1) this.#past = []
    this.#past.push({ ...this.#output, moment: saveMoment(this.#game, last?.frame), values: presentValues() })
    if (this.#past.length >= RECORDED_FRAMES) this.#past.shift()
    this.#output = { shapes: null, lines: [] }
  }

  after(): void {
    this.#output.shapes = overlayLink()?.copyShapes() ?? null
  }

  seek(frame: number): Dump {
    return dumpOf(this.#frameAt(frame), this.#at(frame)?.moment.tick ?? this.#game.tickCount)
  }

  changes(frame: number): Changes {
    const later = this.#frameAt(frame)
    return frame === 0 ? { list: [], count: 0 } : changesBetween(this.#frameAt(frame - 1), later)
  }

  scrub(frame: number | null): void {
    const recorded = frame === null ? null : this.#at(frame)
    if (recorded) this.#game.clock.pause()
    this.#show(recorded)
  }

  rewind(frame: number): void {
    const recorded = this.#at(frame)
    if (recorded) {
      muted(() => restoreMoment(this.#game, recorded.moment))
      this.#game.clock.goesOn()
      this.#past.length = frame
      this.#output = { shapes: recorded.shapes, lines: [...recorded.lines] }
      overlayLink()?.showShapes(recorded.shapes)
      this.#rewound()
    }
    this.#game.clock.pause()
    this.#show(null)
  }

  series(expression: string): number[] {
    if (this.#plot?.expression !== expression)
      this.#plot = { expression, read: compile(expression), values: new WeakMap() }
    const { read, values } = this.#plot
    const valueIn = (frame: WorldFrame, tick: number, known: Scope['values']): number => {
      const value = read({ frame, tick, values: known, dt: this.#game.tickDuration })
      return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : NaN
    }
    const past = this.#past.map(({ moment, values: known }) => {
      if (!values.has(moment)) values.set(moment, valueIn(moment.frame, moment.tick, known))
      return values.get(moment)!
    })
    return [...past, valueIn(this.#frameAt(past.length), this.#game.tickCount, presentValues())]
  }

  /** Null for the present. */
  #at(frame: number): Recorded | null {
    if (!this.#on) throw new Error('nothing is recorded. Switch edit mode on first')
    if (!Number.isInteger(frame) || frame < 0 || frame >= this.count)
      throw new RangeError(`the recorded frames are 0 to ${this.count - 1}, got ${quote(frame)}`)
    return this.#past[frame] ?? null
  }

  #frameAt(frame: number): WorldFrame {
    return this.#at(frame)?.moment.frame ?? this.#game.capture(this.#past.at(-1)?.moment.frame)
  }

  #show(recorded: Recorded | null): void {
    if (recorded === this.scrubbed) return
    this.#scrubbedPhysics?.free()
    this.#scrubbedPhysics = null
    this.scrubbed = recorded
    this.#game.views.showing = recorded?.moment.frame ?? null
    set({ scrubbedTick: recorded?.moment.tick ?? null })
  }

  #listen(on: boolean): void {
    const others = this.#game.observers.filter((other) => other !== this)
    this.#game.observers = on ? [this, ...others] : others
    if (on) pageLog.listeners.add(this.#logged)
    else pageLog.listeners.delete(this.#logged)
  }

  readonly #logged = (line: LogLine): void => {
    if (this.#output.lines.length < MAX_LINES_PER_TICK) this.#output.lines.push(line)
  }
}
