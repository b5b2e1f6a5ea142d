import type { Game } from '../../simulation/game.ts'
import { createHeadlessGame } from '../../simulation/headless.ts'
import type { RoomLink } from '../room-link.ts'
import { checkUrl, colyseusDial } from './colyseus-wire.ts'
import { Link } from './link.ts'
import { Playback } from './playback.ts'

/** Makes the game a replica of the room at `url`, and resolves once it has the room's world. Disposing of it leaves the room. */
export async function connectReplica(game: Game, url: string): Promise<RoomLink> {
  checkUrl(url)
  const dial = await colyseusDial(url)
  game.checkIdle()
  if (game.sendEdit) throw new Error('the game is already a replica. Make another game for another room')
  const link = new Link(game, url, dial)
  await link.joined
  const playback = new Playback(game, link)
  game.views.source = playback
  link.updated.listen(() => playback.keep())
  return link
}

/**
 * A game with no screen that shows the room at `url`. Register the room's traits first. `dispose()` leaves the room.
 * @example const game = await joinRoom(room.url)
 */
export async function joinRoom(url: string): Promise<Game> {
  const game = await createHeadlessGame()
  try {
    await connectReplica(game, url)
  } catch (error) {
    game.dispose()
    throw error
  }
  return game
}
