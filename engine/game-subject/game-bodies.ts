import { bodyCard } from '../devtools/body-card.ts'
import type { Bodies } from '../devtools/capabilities.ts'
import type { Card } from '../devtools/subject.ts'
import type { Vec3 } from '../draw/placement.ts'
import type { FoundBody } from '../physics/bodies/body-finder.ts'
import { RapierBody } from '../physics/rapier/rapier-bodies.ts'
import { openWorld } from '../physics/readers/open-world.ts'
import type { Game } from '../simulation/game.ts'
import type { PhysicsState } from '../simulation/physics-state.ts'
import { Transform } from '../simulation/traits.ts'
import { rowOf } from '../simulation/world-frame.ts'
import type { Recorder } from './recorder.ts'

function bodyIn({ world, bodies }: PhysicsState, nodeId: string): RapierBody | undefined {
  const known = bodies.get(Number(nodeId))
  return known && new RapierBody(world.getRigidBody(known.handle))
}

/** The bodies of a game's entities. The physics panel shows a scrubbed tick, and cards show the present. */
export class GameBodies implements Bodies {
  readonly #game: Game
  readonly #recorder: Recorder | undefined

  /** A replica has no recorder, and no bodies. */
  constructor(game: Game, recorder: Recorder | undefined) {
    this.#game = game
    this.#recorder = recorder
  }

  of(nodeId: string): FoundBody[] {
    if (this.#game.disposed) return []
    const state = this.#recorder?.scrubbedPhysics ?? this.#game.physics.state
    const body = bodyIn(state, nodeId)
    return body ? [{ world: openWorld(state.world)!, body }] : []
  }

  positionOf(nodeId: string): Vec3 | undefined {
    const id = Number(nodeId)
    const past = this.#recorder?.scrubbed?.moment.frame
    if (!past) return this.#game.ids.get(id)?.get(Transform)
    const table = past.tables.get(Transform)
    const row = table ? rowOf(table.ids, id) : -1
    if (!table || row < 0) return undefined
    const [x, y, z] = ['x', 'y', 'z'].map((axis) => table.columns[axis][row] as number)
    return { x, y, z }
  }

  cards(nodeId: string): Card[] {
    const body = this.#game.disposed ? undefined : bodyIn(this.#game.physics.state, nodeId)
    return body ? [bodyCard(nodeId, [body])] : []
  }
}
