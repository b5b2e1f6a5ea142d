import { BreakConditions, stopText } from '../devtools/break-conditions.ts'
import type { Breaks, NonFinite } from '../devtools/capabilities.ts'
import type { Changes } from '../devtools/reports.ts'
import { get, set, type Stop } from '../devtools/state.ts'
import { clip, errorText } from '../base/text.ts'
import { muted } from '../debugger/muted.ts'
import { pluginLink } from '../debugger/plugin-link.ts'
import { changesBetween } from '../simulation/changes.ts'
import type { Game, TickObserver } from '../simulation/game.ts'
import type { Failure } from '../simulation/schedule.ts'
import { probeGame } from './expression.ts'
import { NonFiniteEntities } from './non-finite-entities.ts'

/** Pauses a game on a condition, an error or a transform that is not finite. It observes ticks only while a break is set or the game is stopped. */
export class GameBreaks implements Breaks, TickObserver {
  /** What the last `stepSystem` changed. */
  changes: Changes | null = null
  readonly #game: Game
  readonly #conditions: BreakConditions
  #nonFinite: NonFiniteEntities | null = null
  #muted = false

  constructor(game: Game) {
    this.#game = game
    this.#conditions = new BreakConditions((expression) => probeGame(game, expression))
  }

  add(expression: string): void {
    this.#conditions.add(expression)
    this.#update(get().stopped)
  }

  setOnErrors(breakOnErrors: boolean): void {
    this.#game.schedule.catcher = breakOnErrors ? this.#caught : null
    set({ breakOnErrors })
  }

  setOnNonFinite(breakOnNonFinite: boolean): NonFinite | null {
    this.#nonFinite = breakOnNonFinite ? new NonFiniteEntities(this.#game) : null
    set({ breakOnNonFinite })
    this.#update(get().stopped)
    return this.#nonFinite?.findNew() ?? null
  }

  clear(index?: number): void {
    this.#conditions.remove(index)
    if (index === undefined) {
      this.setOnErrors(false)
      this.setOnNonFinite(false)
    }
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
    this.#conditions.rearm()
    this.#nonFinite?.findNew()
    this.#update(null)
  }

  /** Runs ticks that no break stops. */
  without<T>(work: () => T): T {
    this.#muted = true
    try {
      return muted(work)
    } finally {
      this.#muted = false
      if (!this.#game.disposed) this.rearm()
    }
  }

  /** Like `without`, for work that puts the game back. A game that a break has stopped stays so. */
  aside<T>(work: () => T): T {
    const { stopped } = get()
    const { stop, clock } = this.#game
    const { lineHold } = clock
    clock.lineHold = null
    try {
      return this.without(work)
    } finally {
      this.#game.stop = stop
      clock.lineHold = lineHold
      this.#update(stopped)
    }
  }

  after(): void {
    if (this.#muted) return
    if (get().stopped) this.#update(null)
    const text = this.#conditions.turnedTrue()
    const nonFinite = this.#nonFinite?.findNew()
    const tick = this.#game.tickCount
    if (nonFinite) this.#stop({ kind: 'nonfinite', tick, ...nonFinite })
    else if (text) this.#stop({ kind: 'when', tick, text })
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

  readonly #caught = ({ system, error }: Failure): boolean => {
    if (this.#muted) return false
    const stack = error instanceof Error ? clip(String(error.stack), 4000) : ''
    this.#stop({ kind: 'error', tick: this.#game.tickCount, system, text: errorText(error), stack })
    pluginLink()?.debugger?.uncaught(error)
    return true
  }

  #stop(stop: Stop): void {
    this.#game.stop = stopText(stop)
    this.#game.clock.pause()
    this.#update(stop)
  }

  #update(stopped: Stop | null): void {
    const others = this.#game.observers.filter((other) => other !== this)
    const observes = stopped || this.#nonFinite || !this.#conditions.empty
    this.#game.observers = observes ? [...others, this] : others
    this.changes = null
    this.#conditions.publish(stopped)
  }
}
