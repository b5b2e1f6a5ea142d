import { Not } from 'koota'
import type { Game } from '../../simulation/game.ts'
import { GameInput } from '../../simulation/input.ts'
import { Hero, Players, Seat } from '../../simulation/traits.ts'

/** A room's players: their numbers, their heroes and their keys. */
export class Seats {
  readonly #game: Game
  #numbers: readonly number[] = []

  constructor(game: Game) {
    this.#game = game
    this.assign()
  }

  /** Returns the new player's number, which is the lowest free one. The next `assign` seats it. */
  add(): number {
    let player = 1
    while (this.#numbers.includes(player)) player++
    this.#numbers = [...this.#numbers, player].sort((a, b) => a - b)
    this.#game.playerInputs.set(player, new GameInput())
    return player
  }

  remove(player: number): void {
    const game = this.#game
    this.#numbers = this.#numbers.filter((other) => other !== player)
    game.playerInputs.delete(player)
    if (game.disposed) return
    game.commit(() => {
      for (const hero of game.world.query(Seat)) if (hero.get(Seat)!.player === player) hero.remove(Seat)
    })
    this.assign()
  }

  /** A key that is let go again before the next tick is still down in that tick. */
  hold(player: number, keys: readonly string[]): void {
    const input = this.#game.playerInputs.get(player)!
    const before = input.held
    input.hold(...keys)
    for (const code of input.held) if (!before.includes(code)) input.tap(code)
  }

  letGo(player: number): void {
    this.#game.playerInputs.set(player, new GameInput())
  }

  beforeTick(): void {
    this.assign()
    for (const input of this.#game.playerInputs.values()) input.sample()
  }

  /** Lists the players in the world, and gives each that has no hero the first free one. A restart undoes both. */
  assign(): void {
    const game = this.#game
    const { world } = game
    const numbers = this.#numbers
    if (world.get(Players)?.numbers.join() !== numbers.join()) {
      game.commit(() => {
        world.add(Players)
        world.set(Players, { numbers: [...numbers] })
      })
    }
    const free = world.query(Hero, Not(Seat))
    if (free.length === 0) return
    const seated = new Set(world.query(Hero, Seat).map((hero) => hero.get(Seat)!.player))
    const waiting = numbers.filter((player) => !seated.has(player)).slice(0, free.length)
    if (waiting.length === 0) return
    game.commit(() => {
      for (const [i, player] of waiting.entries()) free[i].add(Seat({ player }))
    })
  }
}
