import type { NonFinite } from '../devtools/capabilities.ts'
import { labelOf, rowWithId } from '../devtools/tree-rows.ts'
import type { Game } from '../simulation/game.ts'
import { TRANSFORM_FIELDS } from '../simulation/pose.ts'
import { Transform } from '../simulation/traits.ts'
import type { WorldFrame } from '../simulation/world-frame.ts'

/** Finds the entities whose transform is no longer finite. */
export class NonFiniteEntities {
  readonly #game: Game
  #frame: WorldFrame | undefined
  #known = new Set<number>()

  constructor(game: Game) {
    this.#game = game
  }

  /** The first that was finite at the last call, or was not there. */
  findNew(): NonFinite | null {
    this.#frame = this.#game.capture(this.#frame)
    const table = this.#frame.tables.get(Transform)
    const known = this.#known
    this.#known = new Set()
    let first: NonFinite | null = null
    for (let row = 0; table && row < table.ids.length; row++) {
      const field = TRANSFORM_FIELDS.find((name) => !Number.isFinite(table.columns[name][row]))
      if (!field) continue
      const id = table.ids[row]
      this.#known.add(id)
      if (first || known.has(id)) continue
      const node = rowWithId(String(id))?.node
      const value = table.columns[field][row] as number
      first = { row: String(id), text: `${node ? labelOf(node) : `#${id}`} has transform.${field} = ${value}` }
    }
    return first
  }
}
