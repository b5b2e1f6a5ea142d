import { Box3, Vector3 } from 'three'
import type { Maps, NavEdges } from '../devtools/capabilities.ts'
import { set } from '../devtools/state.ts'
import { roomOf } from '../room/room-link.ts'
import type { Game } from '../simulation/game.ts'
import { type GroundPoint, mapNamed, maps } from '../simulation/maps.ts'
import { navEdges } from '../simulation/navigation.ts'
import type { Terrain } from '../simulation/terrain.ts'
import { Hero, Route, Transform } from '../simulation/traits.ts'

export class GameMaps implements Maps {
  readonly #game: Game
  readonly #restart: () => void
  readonly #edges = new WeakMap<Terrain, NavEdges>()

  constructor(game: Game, restart: () => void) {
    this.#game = game
    this.#restart = restart
  }

  get names(): string[] {
    return [...maps.keys()]
  }

  get viewNames(): string[] {
    const map = this.#game.terrain?.map
    return map ? ['map', ...[map.views, map.regions, map.paths].flatMap((named) => Object.keys(named ?? {}))] : []
  }

  get navEdges(): NavEdges | null {
    const { terrain } = this.#game
    if (!terrain) return null
    if (!this.#edges.has(terrain)) this.#edges.set(terrain, navEdges(terrain))
    return this.#edges.get(terrain)!
  }

  get routes(): Maps['routes'] {
    return this.#game.world.query(Route, Transform).map((entity) => {
      const { x, y, z } = entity.get(Transform)!
      return { hero: entity.has(Hero), points: [x, y, z, ...entity.get(Route)!.points] }
    })
  }

  view(name: string): ReturnType<Maps['view']> {
    const views = this.#game.terrain?.map.views ?? {}
    return Object.hasOwn(views, name) ? views[name] : undefined
  }

  boundsOf(name: string): Box3 | undefined {
    const { terrain } = this.#game
    if (!terrain) return undefined
    const { size, regions = {}, paths = {} } = terrain.map
    const around = (points: readonly GroundPoint[], margin: number): Box3 =>
      new Box3()
        .setFromPoints(points.map(([x, z]) => new Vector3(x, terrain.heightAt(x, z), z)))
        .expandByVector(new Vector3(margin, 1, margin))
    if (name === 'map') return around([[0, 0]], size / 2)
    if (Object.hasOwn(regions, name)) return around([regions[name].at], regions[name].radius)
    return Object.hasOwn(paths, name) ? around(paths[name], 1) : undefined
  }

  preview(name: string | null): void {
    if (roomOf(this.#game))
      throw new Error("a replica shows its room's scene. To preview a map, run the game without a room")
    // This throws for a name that is not registered.
    if (name !== null) mapNamed(name)
    if (!this.#game.stage) throw new Error('a map is previewed by <Game>, on a canvas')
    this.#game.checkRestart()
    set({ previewedMap: name })
    this.#restart()
  }
}
