// On a replica a component spawns nothing. It gets the entity that the component at its place has spawned in the room.
import type { RoomLink } from '../room/room-link.ts'
import type { Game } from '../simulation/game.ts'
import { withoutNames } from './fiber-place.ts'

const FIX = "Mount the room's scene file inside <Game>, with a <Scene> at its top and the same props and keys"

/** Call before any component mounts, so that this is the first watcher, and the others read through the new ids. */
function bindComponents({ nodes, ids, watchers }: Game): void {
  let byPlace = new Map<string, number>()
  let bound: { origins: Map<number, string>; version: number } | undefined
  const awaited = { get: (path: string) => byPlace.get(withoutNames(path)) }
  const bind = (): void => {
    const { origins } = nodes
    if (bound?.origins === origins && bound.version === ids.version) return
    if (bound?.origins !== origins) {
      byPlace = new Map(Array.from(origins, ([id, path]) => [withoutNames(path), id]))
      nodes.rebind(awaited)
    } else {
      for (const node of nodes.byId.values()) node.lifeChanged()
    }
    bound = { origins, version: ids.version }
  }
  nodes.awaited = awaited
  watchers.add(bind)
  bind()
}

/** Makes a new game a replica that components can mount in. Resolves once it has the room's world. */
export async function joinWithComponents(game: Game, url: string): Promise<RoomLink> {
  const { connectReplica } = await import('../room/replica/index.ts')
  if (game.disposed) throw new Error('the game was disposed')
  const link = await connectReplica(game, url)
  bindComponents(game)
  return link
}

function lastName(path: string): string {
  return [...path.matchAll(/\/([^/:]+):/g)].at(-1)?.[1] ?? 'Entity'
}

function differenceOf({ nodes, ids }: Game): string {
  nodes.settle()
  const unclaimed = [...nodes.origins].filter(([id]) => ids.get(id) !== undefined && !nodes.byId.has(id))
  const unbound = [...nodes.all].filter((node) => node.id !== null && nodes.byId.get(node.id) !== node)
  if (unclaimed.length + unbound.length === 0) return ''
  if (unclaimed.length === 0) return `the room has no entity for <${lastName(unbound[0].path)}>${more(unbound)}`
  const [id, path] = unclaimed[0]
  return `no component here stands for the room's ${lastName(path)} #${id}${more(unclaimed)}`
}

const more = ({ length }: readonly unknown[]): string => (length > 1 ? ` and ${length - 1} more` : '')

/** How the mounted components differ from the room's, or ''. */
export function sceneProblem(game: Game): string {
  const difference = game.loading || game.disposed ? '' : differenceOf(game)
  return difference && `This scene is not the room's: ${difference}. ${FIX}`
}
