import { quote } from '../../base/text.ts'
import type { Game } from '../../simulation/game.ts'
import { MAX_TICK_RATE } from '../../time/game-clock.ts'
import { PROTOCOL, type Welcome } from '../messages.ts'

/** The name of a game's scene until it is given one. Such a game can show any room. */
const UNNAMED = 'Scene'

/** Why the game cannot be a replica of this room, or ''. */
export function welcomeProblem({ sceneName }: Game, { protocol, scene, tickRate }: Welcome, url: string): string {
  const room = `the room at ${url}`
  if (protocol !== PROTOCOL)
    return `${room} speaks protocol ${quote(protocol)}, and this game speaks ${PROTOCOL}. Use the same version of wirehud for both`
  if (sceneName !== UNNAMED && sceneName !== scene)
    return `${room} runs the scene ${quote(scene)}, and this game has ${quote(sceneName)}. Start the room with the same scene`
  return tickRate > 0 && tickRate <= MAX_TICK_RATE ? '' : `${room} claims ${quote(tickRate)} ticks a second`
}

export function adoptWelcome(game: Game, { scene, seed, tickRate }: Welcome): void {
  game.sceneName = scene
  game.seed = seed
  game.tickDuration = 1 / tickRate
  // This has the clock read the tick's duration again.
  if (game.clock.source === game) game.clock.source = game
}
