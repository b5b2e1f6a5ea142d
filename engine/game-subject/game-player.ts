import type { Condition, Destination, Player } from '../devtools/capabilities.ts'
import type { StepResult, UntilResult, WalkResult } from '../devtools/reports.ts'
import type { Game } from '../simulation/game.ts'
import { Hero, Route, Transform, Walker } from '../simulation/traits.ts'
import { checkSteps, DEFAULT_STEPS, runTicks, ticksIn } from '../time/stepping.ts'
import type { GameBreaks } from './breaks.ts'
import { probeGame } from './expression.ts'
import { restartGame } from './kept-selection.ts'
import type { Recorder } from './recorder.ts'
import { endsAt, positionOf, routeTo } from './walk-route.ts'

/** Runs a game by hand, tick by tick, on whichever clock it has. */
export class GamePlayer implements Player {
  readonly #game: Game
  readonly #recorder: Recorder
  readonly #breaks: GameBreaks

  constructor(game: Game, recorder: Recorder, breaks: GameBreaks) {
    this.#game = game
    this.#recorder = recorder
    this.#breaks = breaks
  }

  get modal(): string | undefined {
    return this.#game.modals.pausing?.title
  }

  closeModal(): void {
    this.#game.edit({ kind: 'close' })
  }

  restart(seed?: number): void {
    restartGame(this.#game, seed)
    this.#recorder.clear()
    this.#breaks.rearm()
  }

  step(seconds: number): StepResult {
    return this.#run(ticksIn(seconds, this.#game.tickDuration))
  }

  stepUntil({ until, steps = DEFAULT_STEPS }: { until: Condition; steps?: number }): UntilResult {
    checkSteps(steps)
    const goOn = this.beginUntil(until)
    this.#game.clock.pause()
    return goOn(steps)
  }

  beginUntil(condition: Condition): (steps: number) => UntilResult {
    const probe = probeGame(this.#game, condition)
    let value = probe.read()
    return (steps) => {
      const result = this.#run(value ? 0 : steps, () => {
        value = probe.read()
        return Boolean(value)
      })
      const { note } = probe
      return { held: Boolean(value), value, ...result, ...(note && { note }) }
    }
  }

  walkTo({ destination, steps = DEFAULT_STEPS }: { destination: Destination; steps?: number }): WalkResult {
    checkSteps(steps)
    const walk = this.beginWalk(destination)
    if (steps > 0) this.#game.clock.pause()
    return walk(steps)
  }

  beginWalk(destination: Destination): (steps: number) => WalkResult {
    const game = this.#game
    const hero = game.world.queryFirst(Hero, Walker, Transform)
    if (hero === undefined)
      throw new Error('there is no hero to walk. Mount <Player>, or spawn Hero, Walker and Transform')
    let at = positionOf(hero)
    const points = routeTo(game, at, destination)
    game.checkIdle()
    if (game.hold) return () => ({ arrived: false, at, ...this.#run(0) })

    const id = game.ids.idOf(hero)!
    game.edit({ kind: 'route', id, points })
    const walking = (): boolean => hero.isAlive() && hero.has(Route)
    return (steps) => {
      const result = this.#run(walking() ? steps : 0, () => {
        if (hero.isAlive()) at = positionOf(hero)
        return !walking()
      })
      // A hero whose round has ended must not walk on in the next.
      if (result.modal && walking()) game.edit({ kind: 'route', id, points: null })
      return { arrived: endsAt(points, at), at, ...result }
    }
  }

  #run(most: number, done?: () => boolean): StepResult {
    const game = this.#game
    game.checkIdle()
    if (game.loading) throw new Error('no tick can run: the scene is still loading')
    const steps = runTicks(game.clock, most, done)
    const stopped = steps > 0 ? game.clock.stop : ''
    const { modal } = this
    return { steps, ...(modal !== undefined && { modal }), ...(stopped && { stopped }) }
  }
}
