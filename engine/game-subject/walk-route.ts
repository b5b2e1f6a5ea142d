import type { Entity } from 'koota'
import type { Destination } from '../devtools/capabilities.ts'
import { findRow } from '../devtools/tree-rows.ts'
import type { Vec3 } from '../draw/placement.ts'
import type { Game } from '../simulation/game.ts'
import { findRoute } from '../simulation/navigation.ts'
import { Transform } from '../simulation/traits.ts'

export function positionOf(hero: Entity): Vec3 {
  const { x, y, z } = hero.get(Transform)!
  return { x, y, z }
}

function stopsOf(game: Game, destination: Destination): Vec3[] {
  const at = (x: unknown, z: unknown): Vec3 => {
    if (Number.isFinite(x) && Number.isFinite(z)) return { x: x as number, y: 0, z: z as number }
    throw new TypeError(
      'a destination is { x, z }, [x, z], [x, y, z], a region, a path or an entity that has a transform',
    )
  }
  if (Array.isArray(destination))
    return [at(destination[0], destination.length === 2 || destination.length === 3 ? destination.at(-1) : NaN)]
  if (typeof destination === 'object' || destination === undefined)
    return [at((destination as Vec3 | null)?.x, (destination as Vec3 | null)?.z)]
  const { regions = {}, paths = {} } = game.terrain?.map ?? {}
  if (Object.hasOwn(regions, destination)) return [at(...regions[destination].at)]
  if (Object.hasOwn(paths, destination)) return paths[destination].map((point) => at(...point))
  const transform = game.ids.get(findRow(destination).node.entityId!)?.get(Transform)
  return [at(transform?.x, transform?.z)]
}

/** The corners of a walk over the navmesh, as x, y and z of each. Throws if there is none. */
export function routeTo(game: Game, from: Vec3, destination: Destination): number[] {
  const stops = stopsOf(game, destination)
  const { terrain } = game
  if (!terrain) throw new Error('there is no navmesh to walk on. Mount <World map>, or spawn Ground({ map })')
  return stops.flatMap((stop, i) => {
    const route = findRoute(terrain, stops[i - 1] ?? from, stop)
    if (route?.complete) return route.points
    const place = `${+stop.x.toFixed(2)}, ${+stop.z.toFixed(2)}`
    throw new Error(
      route
        ? `no route leads to ${place}: it is cut off`
        : `there is no walkable ground within 2 m of ${place}, or of the hero`,
    )
  })
}

export const endsAt = (points: readonly number[], { x, z }: Vec3): boolean =>
  Math.hypot(x - points.at(-3)!, z - points.at(-1)!) < 0.1
