import { clip, errorText } from '../base/text.ts'
import { BreakConditions, stopText } from '../devtools/break-conditions.ts'
import type { Breaks, NonFinite } from '../devtools/capabilities.ts'
import { publish } from '../devtools/publish.ts'
import { set, type Stop } from '../devtools/state.ts'
import type { GameClock, TickWatcher } from '../time/game-clock.ts'
import { checkConnected } from '../time/stepping.ts'
import { NonFiniteObjects } from './non-finite-objects.ts'
import { type ScenePage, waitAfterTick } from './scene-page.ts'
import type { SceneProbe, SceneReader } from './scene-reader.ts'

/** Pauses a three.js game on a condition, an error or a transform that is not finite. */
export class SceneBreaks implements Breaks, TickWatcher {
  readonly changes = null
  readonly #clock: GameClock
  readonly #reader: SceneReader
  readonly #page: () => ScenePage | null
  readonly #conditions: BreakConditions<SceneProbe>
  #nonFinite: NonFiniteObjects | null = null
  #onErrors = false
  #stopped: Stop | null = null

  constructor(clock: GameClock, reader: SceneReader, page: () => ScenePage | null) {
    this.#clock = clock
    this.#reader = reader
    this.#page = page
    this.#conditions = new BreakConditions((expression) => reader.probe(expression))
  }

  /** Whether any break is set. */
  get armed(): boolean {
    return this.#onErrors || this.#nonFinite !== null || !this.#conditions.empty
  }

  get onErrors(): boolean {
    return this.#onErrors
  }

  get stop(): string {
    return this.#stopped ? stopText(this.#stopped) : ''
  }

  /** Whether a break reads three.js objects. */
  get readsObjects(): boolean {
    return this.#nonFinite !== null || this.#conditions.probes.some((probe) => probe.readsObjects)
  }

  get wait(): (() => Promise<void>) | null {
    return this.armed ? waitAfterTick(this.#clock, this.#page(), this.readsObjects) : null
  }

  add(expression: string): void {
    checkConnected(this.#clock)
    this.#conditions.add(expression)
    this.#update()
  }

  setOnErrors(on: boolean): void {
    if (on) checkConnected(this.#clock)
    this.#onErrors = on
    this.#update()
  }

  setOnNonFinite(on: boolean): NonFinite | null {
    if (on) checkConnected(this.#clock)
    this.#nonFinite = on ? new NonFiniteObjects() : null
    const already = this.#findNonFinite()
    this.#update()
    return already
  }

  clear(index?: number): void {
    this.#conditions.remove(index)
    if (index === undefined) {
      this.#onErrors = false
      this.#nonFinite = null
    }
    this.#update()
  }

  /** Call when a command may have changed the game, as going back does. */
  gameChanged(): void {
    this.#conditions.release()
    this.#nonFinite?.release()
  }

  goesOn(): void {
    if (!this.#stopped) return
    this.#stopped = null
    this.#update()
  }

  ticked(): void {
    // A step of the page's time ticks first, and then runs the game's frame.
    if (!this.#clock.driver?.stepsPage) this.check()
  }

  check(): void {
    const text = this.#conditions.turnedTrue()
    const nonFinite = this.#findNonFinite()
    const tick = this.#clock.tickCount
    if (nonFinite) this.#stopAt({ kind: 'nonfinite', tick, ...nonFinite })
    else if (text) this.#stopAt({ kind: 'when', tick, text })
  }

  /** Call with what the page has left uncaught. `place` stands in for the stack of something that is no Error. */
  caught(error: unknown, place = ''): void {
    const stack = error instanceof Error ? clip(String(error.stack), 4000) : place
    this.#stopAt({ kind: 'error', tick: this.#clock.tickCount, text: errorText(error), stack })
  }

  /** Forgets the breaks, and leaves the clock as it is. */
  dispose(): void {
    this.#stopped = null
    this.clear()
  }

  #findNonFinite(): NonFinite | null {
    return this.#nonFinite?.findNew(this.#reader.moment().objects()) ?? null
  }

  /** The first reason stands until the game goes on, since later ones often follow from it. */
  #stopAt(stop: Stop): void {
    if (this.#stopped) return
    this.#stopped = stop
    if (!this.#clock.paused) this.#page()?.holdAtOnce()
    this.#clock.pause()
    this.#update()
    publish()
  }

  #update(): void {
    this.#clock.watcher = this.armed || this.#stopped ? this : null
    this.#page()?.breaksChanged()
    this.#conditions.publish(this.#stopped)
    set({ breakOnErrors: this.#onErrors, breakOnNonFinite: this.#nonFinite !== null })
  }
}
