import { noSuchField, View } from '../expressions/view.ts'
import type { PhysicsWorlds } from '../physics/physics-worlds.ts'
import { openWorld } from '../physics/readers/open-world.ts'
import { COLLIDER_STATES, type ColliderState } from '../physics/states.ts'
import type { OpenWorld, WorldCounts } from '../physics/world-view.ts'

const PARTS = ['bodies', 'colliders', 'joints'] as const
export const COUNT_NAMES: readonly string[] = [...PARTS, ...COLLIDER_STATES, 'contacts']

/** A recorded frame leaves out the counts that would take too long on every frame. */
const RECORDED_STATES_UP_TO = 512
const RECORDED_CONTACTS_UP_TO = 32
export const RECORDED_COUNTS_RULE = `The states are kept up to ${RECORDED_STATES_UP_TO} colliders, and contacts up to ${RECORDED_CONTACTS_UP_TO} awake ones, if the world lists them`

function countIn(world: WorldCounts, key: string): number | null {
  if (key === 'contacts') return world.contacts()
  const part = PARTS.find((name) => name === key)
  return part ? world[part]() : world.inState(key as ColliderState)
}

/** The worlds that an overlay has been given. */
export function worldsIn(watched: Pick<PhysicsWorlds, 'list' | 'stepping'> | null | undefined): OpenWorld[] {
  if (watched?.stepping) throw new Error('the physics cannot be read from inside its own step')
  return (watched?.list ?? []).flatMap(({ world }) => openWorld(world) ?? [])
}

/** The counts over some worlds, at one moment. Each is worked out when it is first read. */
export class PhysicsCounts extends View {
  readonly #worlds: readonly WorldCounts[]

  constructor(worlds: readonly OpenWorld[]) {
    super()
    this.#worlds = worlds.map((world) => world.count())
  }

  field(key: string): number {
    if (!COUNT_NAMES.includes(key)) throw noSuchField(key, COUNT_NAMES)
    const count = this.#sum(key)
    if (count === null) throw new Error(`physics.${key} is not known, since a PhysicsSource does not list its ${key}`)
    return count
  }

  whole(): Record<string, number> {
    return this.#counts(COUNT_NAMES)
  }

  /** Those that are quick to count. */
  recorded(): Record<string, number> {
    if (this.field('colliders') > RECORDED_STATES_UP_TO) return this.#counts(PARTS)
    return this.#counts(this.field('awake') > RECORDED_CONTACTS_UP_TO ? [...PARTS, ...COLLIDER_STATES] : COUNT_NAMES)
  }

  /** Leaves out what a world does not list. */
  #counts(names: readonly string[]): Record<string, number> {
    return Object.fromEntries(names.map((name) => [name, this.#sum(name)]).filter(([, count]) => count !== null))
  }

  #sum(key: string): number | null {
    let sum = 0
    for (const world of this.#worlds) {
      const count = countIn(world, key)
      if (count === null) return null
      sum += count
    }
    return sum
  }
}
