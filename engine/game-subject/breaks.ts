import type { Breaks } from '../devtools/capabilities.ts'
import type { Changes } from '../devtools/reports.ts'
import { get, set, type Stop } from '../devtools/state.ts'
import { clip, errorText, quote } from '../base/text.ts'
import { changesBetween } from '../simulation/changes.ts'
import type { Game, TickObserver } from '../simulation/game.ts'
import type { Failure } from '../simulation/schedule.ts'
import { compile, presentReader } from './expression.ts'

const MAX_BREAKS = 16

/** Pauses a game on a condition or an error. It observes ticks only while a break is set or the game is stopped. */
export class GameBreaks implements Breaks, TickObserver {
  /** What the last `stepSystem` changed. */
  changes: Changes | null = null
  readonly #game: Game
  #conditions: { expression: string; read: () => unknown; held: boolean }[] = []
  #muted = false

  constructor(game: Game) {
    this.#game = game
  }

  add(expression: string): void {
    if (typeof expression !== 'string') throw new TypeError(`a break takes an expression, got ${quote(expression)}`)
    const others = this.#conditions.filter((other) => other.expression !== expression)
    if (others.length >= MAX_BREAKS) throw new Error(`up to ${MAX_BREAKS} breaks can be set. Clear one first`)
    const read = presentReader(this.#game, compile(expression))
    this.#conditions = [...others, { expression, read, held: Boolean(read()) }]
    this.#update(get().stopped)
  }

  setOnErrors(breakOnErrors: boolean): void {
    this.#game.schedule.catcher = breakOnErrors ? this.#caught : null
    set({ breakOnErrors })
  }

  clear(index?: number): void {
    if (index !== undefined && !this.#conditions[index])
      throw new Error(`there is no such break: ${this.#conditions.length} are set`)
    this.#conditions = index === undefined ? [] : this.#conditions.toSpliced(index, 1)
    if (index === undefined) this.setOnErrors(false)
    this.#update(get().stopped)
  }

  stepSystem(): { system: string; changes: Changes } {
    const game = this.#game
    game.checkIdle()
    if (game.hold) throw new Error(`no system can run: ${game.hold}`)
    game.clock.pause()
    const before = game.capture()
    const tick = game.tickCount
    const system = game.runTick(1) || 'the end of the tick'
    const changes = changesBetween(before, game.capture(before))
    if (!game.stop) this.#update({ kind: 'system', tick, system, text: '' })
    this.changes = changes
    return { system, changes }
  }

  /** The world was replaced, so each condition starts from what it is now. */
  rearm(): void {
    for (const condition of this.#conditions) condition.held = this.#test(condition.read) === true
    this.#update(null)
  }

  /** Runs ticks that no break stops. */
  without<T>(work: () => T): T {
    this.#muted = true
    try {
      return work()
    } finally {
      this.#muted = false
      if (!this.#game.disposed) this.rearm()
    }
  }

  /** Like `without`, for work that puts the game back. A game that a break has stopped stays so. */
  aside<T>(work: () => T): T {
    const { stopped } = get()
    const { stop } = this.#game
    try {
      return this.without(work)
    } finally {
      this.#game.stop = stop
      this.#update(stopped)
    }
  }

  after(): void {
    if (this.#muted) return
    if (get().stopped) this.#update(null)
    for (const condition of this.#conditions) {
      const result = this.#test(condition.read)
      if (result && !condition.held)
        this.#stop({ kind: 'when', tick: this.#game.tickCount, text: result === true ? condition.expression : result })
      condition.held = Boolean(result)
    }
  }

  /** Lets a game that a break has stopped run on. */
  dispose(): void {
    const game = this.#game
    const { stopped } = get()
    this.clear()
    this.#update(null)
    if (!stopped || game.disposed) return
    if (game.midTick && !game.schedule.running) game.runTick()
    game.stop = ''
    game.clock.resume()
  }

  /** Whether the condition holds, or the error's message if reading it throws. */
  #test(read: () => unknown): boolean | string {
    try {
      return Boolean(read())
    } catch (error) {
      return errorText(error)
    }
  }

  readonly #caught = ({ system, error }: Failure): boolean => {
    if (this.#muted) return false
    const stack = error instanceof Error ? clip(String(error.stack), 4000) : ''
    this.#stop({ kind: 'error', tick: this.#game.tickCount, system, text: errorText(error), stack })
    return true
  }

  #stop(stop: Stop): void {
    this.#game.stop = stop.kind === 'error' ? `system "${stop.system}" threw: ${stop.text}` : `break when ${stop.text}`
    this.#game.clock.pause()
    this.#update(stop)
  }

  #update(stopped: Stop | null): void {
    const others = this.#game.observers.filter((other) => other !== this)
    this.#game.observers = stopped || this.#conditions.length > 0 ? [...others, this] : others
    this.changes = null
    const breaks = this.#conditions.map(({ expression }) => expression)
    set({ stopped, breaks: breaks.join('\n') === get().breaks.join('\n') ? get().breaks : breaks })
  }
}
