import { NEEDS } from '../../../engine/base/peers.ts'
import { firstLine } from '../driver/failure.ts'
import { checkInstalled } from '../driver/peers.ts'

type RoomUser = 'serveRoom' | 'joinRoom' | 'a room on Redis'

/** Left to choose, npm mixes releases of Colyseus that do not work together. Any express that is not too old will do. */
export function installLine(users: readonly RoomUser[]): string {
  const peers = users.flatMap((user) => Object.entries(NEEDS[user]))
  return `npm install ${peers.map(([peer, version]) => (peer === 'express' ? peer : `${peer}@${version}`)).join(' ')}`
}

/** Runs `load`, which imports the peers of `users`. Whichever is missing or too old, the error says how to install them all. */
export async function loadRoomPeers<T>(users: readonly RoomUser[], load: () => Promise<T>): Promise<T> {
  try {
    for (const user of users) checkInstalled(user)
    return await load()
  } catch (cause) {
    const reason = firstLine(cause).replace(/\. Run: .*| imported from .*/, '')
    throw new Error(`a room needs Colyseus: ${reason}. Run: ${installLine(users)}`, { cause })
  }
}
