import type { World } from 'koota'
import { quote } from '../base/text.ts'
import { Game, type GameOptions } from './game.ts'
import { loadRapier } from './rapier.ts'

export interface HeadlessOptions extends GameOptions {
  /** Fills the empty world, at the start and on each restart. Take randomness from `game.random`. */
  readonly scene?: (world: World, game: Game) => unknown
}

/**
 * A game with no screen and no loop of its own, for a test or for a game that does its own drawing.
 * @example const game = await createHeadlessGame({ seed: 7, scene: (world) => { world.spawn(Score) }, systems })
 */
export async function createHeadlessGame(options: HeadlessOptions = {}): Promise<Game> {
  const { scene = () => {} } = options
  if (typeof scene !== 'function') throw new TypeError(`scene takes a function of the world, got ${quote(scene)}`)
  const game = new Game(await loadRapier(), options)
  if (scene.name && scene.name !== 'scene') game.sceneName = scene.name
  game.populate = () => scene(game.world, game)
  try {
    const filled = game.populate()
    game.sceneIsAsync = filled instanceof Promise
    await filled
    game.loadedAt = null
  } catch (error) {
    game.dispose()
    throw error
  }
  return game
}
