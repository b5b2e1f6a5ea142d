import { errorText, plural } from '../base/text.ts'
import type { Condition, Player } from '../devtools/capabilities.ts'
import { overlayLink } from '../devtools/current.ts'
import { type Continuation, continueInSlices } from '../devtools/long-run.ts'
import type { StepResult, UntilResult } from '../devtools/reports.ts'
import type { GameClock } from '../time/game-clock.ts'
import { checkConnected, checkSteps, DEFAULT_STEPS, runTicks, ticksIn } from '../time/stepping.ts'
import { type ScenePage, waitAfterTick } from './scene-page.ts'
import type { SceneProbe, SceneReader } from './scene-reader.ts'

/** One `until` in a three.js game. */
class Until {
  readonly #clock: GameClock
  readonly #probe: SceneProbe
  readonly #page: () => ScenePage | null
  #value: unknown
  #started = false
  #ticks = 0

  constructor(clock: GameClock, probe: SceneProbe, page: () => ScenePage | null) {
    this.#clock = clock
    this.#probe = probe
    this.#page = page
    this.#value = probe.read()
  }

  async goOn(most: number): Promise<UntilResult> {
    const clock = this.#clock
    if (!this.#started) await this.#start()
    const before = this.#ticks
    if (!this.#value && most > 0 && clock.paused && !clock.stop) await this.#step(most)
    const { note } = this.#probe
    return {
      held: Boolean(this.#value),
      value: this.#value,
      steps: this.#ticks - before,
      ...(clock.stop && { stopped: clock.stop }),
      ...(note && { note }),
    }
  }

  get #wait(): (() => Promise<void>) | null {
    return waitAfterTick(this.#clock, this.#page(), this.#probe.readsObjects) ?? this.#clock.watcher?.wait ?? null
  }

  /** A pause may let the game run one last frame, so the condition is read again after it. */
  async #start(): Promise<void> {
    const { driver, pauseCheck } = this.#clock
    this.#started = true
    this.#clock.goesOn()
    if (!this.#page()) await overlayLink()?.loadAll()
    if (driver?.stepsPage || pauseCheck?.deciding) await pauseCheck?.checked()
    this.#value = this.#probe.read()
  }

  async #step(most: number): Promise<void> {
    const clock = this.#clock
    const wait = this.#wait
    if (!wait) {
      for (let i = 0; i < most && !this.#value && !clock.stop && !this.#wait; i++) {
        this.#tick()
        this.#value = this.#probe.read()
      }
      return
    }
    if (clock.driver?.stepsPage) {
      const ran = await clock.driver.stepPage()
      this.#ticks += Number(ran)
    } else this.#tick()
    await wait()
    clock.watcher?.check()
    this.#value = this.#probe.read()
  }

  #tick(): void {
    try {
      this.#clock.step()
    } catch (cause) {
      throw new Error(`the game threw after ${plural(this.#ticks, 'tick')}: ${errorText(cause)}`, { cause })
    }
    this.#ticks++
  }
}

/** Runs a three.js game by hand: on its clock, through R3F's callbacks, or on the page's time. */
export class ScenePlayer implements Player {
  readonly #clock: GameClock
  readonly #reader: SceneReader
  readonly #page: () => ScenePage | null

  constructor(clock: GameClock, reader: SceneReader, page: () => ScenePage | null) {
    this.#clock = clock
    this.#reader = reader
    this.#page = page
  }

  step(seconds: number): StepResult {
    const clock = this.#clock
    const ticks = ticksIn(seconds, clock.tickDuration)
    checkConnected(clock)
    if (clock.driver?.stepsPage)
      throw new Error(`the page's frames cannot run in one call. Await stepUntil({ until: 'false', steps: ${ticks} })`)
    const steps = runTicks(clock, ticks)
    return { steps, ...(steps > 0 && clock.stop && { stopped: clock.stop }) }
  }

  async stepUntil({ until, steps = DEFAULT_STEPS }: { until: Condition; steps?: number }): Promise<UntilResult> {
    checkSteps(steps)
    const { data } = await continueInSlices(this.#clock, steps, this.beginUntil(until), ({ held }) => held)
    return data
  }

  beginUntil(condition: Condition): Continuation<UntilResult> {
    const clock = this.#clock
    const until = new Until(clock, this.#reader.probe(condition), this.#page)
    checkConnected(clock)
    clock.driver?.engage()
    return (steps) => until.goOn(steps)
  }
}
