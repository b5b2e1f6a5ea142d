import type { Condition, Destination, Player } from '../devtools/capabilities.ts'
import type { StepResult, UntilResult, WalkResult } from '../devtools/reports.ts'
import type { Game } from '../simulation/game.ts'
import { Hero, Route, Seat, Transform, Walker } from '../simulation/traits.ts'
import { checkSteps, DEFAULT_STEPS } from '../time/stepping.ts'
import { probeGame } from './expression.ts'
import type { ReplicaRoom } from './replica-room.ts'
import { endsAt, positionOf, routeTo } from './walk-route.ts'

/** Plays a replica. Each tick of a run is asked of the room, and looked at once it has arrived. */
export class ReplicaPlayer implements Player {
  readonly #game: Game
  readonly #room: ReplicaRoom

  constructor(game: Game, room: ReplicaRoom) {
    this.#game = game
    this.#room = room
  }

  get modal(): string | undefined {
    return this.#game.modals.pausing?.title
  }

  closeModal(): void {
    void this.#room.requests.send({ kind: 'edit', edit: { kind: 'close' } })
  }

  /** Always throws, since only its room can restart a replica. */
  restart(): void {
    this.#game.checkRestart()
  }

  step(): never {
    throw new Error(
      "a room's ticks arrive later, so step(seconds) cannot run them. Await stepUntil, or use the verb step",
    )
  }

  stepUntil({ until, steps = DEFAULT_STEPS }: { until: Condition; steps?: number }): Promise<UntilResult> {
    checkSteps(steps)
    return this.beginUntil(until)(steps)
  }

  beginUntil(condition: Condition): (steps: number) => Promise<UntilResult> {
    const probe = probeGame(this.#game, condition)
    let value = probe.read()
    return async (steps) => {
      await this.#room.remote('pause')
      const result = await this.#run(steps, () => {
        value = probe.read()
        return Boolean(value)
      })
      const { note } = probe
      return { held: Boolean(value), value, ...result, ...(note && { note }) }
    }
  }

  walkTo({ destination, steps = DEFAULT_STEPS }: { destination: Destination; steps?: number }): Promise<WalkResult> {
    checkSteps(steps)
    return this.beginWalk(destination)(steps)
  }

  beginWalk(destination: Destination): (steps: number) => Promise<WalkResult> {
    const game = this.#game
    const room = this.#room
    const { player } = room.link.welcome
    const hero = game.world.query(Hero, Walker, Transform, Seat).find((each) => each.get(Seat)!.player === player)
    if (hero === undefined) throw new Error(`player ${player} has no hero in the room, and only watches`)
    let at = positionOf(hero)
    const points = routeTo(game, at, destination)
    const id = game.ids.idOf(hero)!
    const route = (corners: number[] | null): Promise<unknown> =>
      room.asking(() => room.requests.send({ kind: 'edit', edit: { kind: 'route', id, points: corners } }))
    const walking = (): boolean => hero.isAlive() && hero.has(Route)
    return async (steps) => {
      if (this.modal !== undefined) return { arrived: false, at, steps: 0, modal: this.modal }
      if (steps > 0) await room.remote('pause')
      await route(points)
      const result = await this.#run(steps, () => {
        if (hero.isAlive()) at = positionOf(hero)
        return !walking()
      })
      // A hero whose round has ended must not walk on in the next.
      if (result.modal && walking()) await route(null)
      return { arrived: endsAt(points, at), at, ...result }
    }
  }

  /** Steps a paused room until `done`, which is also asked before the first tick. */
  async #run(most: number, done: () => boolean): Promise<StepResult> {
    const room = this.#room
    let steps = 0
    let stopped = ''
    while (!done() && steps < most && !stopped && this.modal === undefined) {
      const tick = this.#game.tickCount
      const stepping = room.remote('step', 1)
      const { orders } = room
      const { ticks } = await stepping
      steps += ticks
      const { hold, paused } = room.link.status
      const moved = room.orders !== orders || !paused || this.#game.tickCount !== tick + 1
      stopped = hold || (moved ? "another order has moved the room's clock" : '')
    }
    const { modal } = this
    if (modal !== undefined) return { steps, modal }
    return stopped ? { steps, stopped } : { steps }
  }
}
