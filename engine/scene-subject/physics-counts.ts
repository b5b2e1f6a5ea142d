import type { World } from '@dimforge/rapier3d-compat'
import { noSuchField, View } from '../expressions/view.ts'
import type { PhysicsWorlds } from '../physics/rapier/physics-worlds.ts'
import {
  COLLIDER_STATES,
  collidersByState,
  type ColliderState,
  countContacts,
  countParts,
} from '../physics/rapier/world-counts.ts'

const PARTS = ['bodies', 'colliders', 'joints'] as const
export const COUNT_NAMES: readonly string[] = [...PARTS, ...COLLIDER_STATES, 'contacts']

/** A recorded frame leaves out the counts that would take too long on every frame. */
const RECORDED_STATES_UP_TO = 512
const RECORDED_CONTACTS_UP_TO = 32
export const RECORDED_COUNTS_RULE = `The states are kept up to ${RECORDED_STATES_UP_TO} colliders, and contacts up to ${RECORDED_CONTACTS_UP_TO} awake ones`

const sum = (counts: number[]): number => counts.reduce((a, b) => a + b, 0)

/** The worlds that an overlay has been given. */
export function worldsIn(watched: Pick<PhysicsWorlds, 'list' | 'stepping'> | null | undefined): World[] {
  if (watched?.stepping) throw new Error('the physics cannot be read from inside its own step')
  return (watched?.list ?? []).flatMap(({ world }) => world ?? [])
}

/** The counts over some worlds, at one moment. Each is worked out when it is first read. */
export class PhysicsCounts extends View {
  readonly #worlds: readonly World[]
  #sorted: ReturnType<typeof collidersByState>[] | undefined

  constructor(worlds: readonly World[]) {
    super()
    this.#worlds = worlds
  }

  field(key: string): number {
    if (!COUNT_NAMES.includes(key)) throw noSuchField(key, COUNT_NAMES)
    const part = PARTS.find((name) => name === key)
    if (part) return sum(this.#worlds.map((world) => countParts(world)[part]))
    this.#sorted ??= this.#worlds.map(collidersByState)
    if (key === 'contacts') return sum(this.#sorted.map(({ awake }, i) => countContacts(this.#worlds[i], awake)))
    return sum(this.#sorted.map((sorted) => sorted[key as ColliderState].length))
  }

  whole(): Record<string, number> {
    return this.#counts(COUNT_NAMES)
  }

  /** Those that are quick to count. */
  recorded(): Record<string, number> {
    if (this.field('colliders') > RECORDED_STATES_UP_TO) return this.#counts(PARTS)
    return this.#counts(this.field('awake') > RECORDED_CONTACTS_UP_TO ? [...PARTS, ...COLLIDER_STATES] : COUNT_NAMES)
  }

  #counts(names: readonly string[]): Record<string, number> {
    return Object.fromEntries(names.map((name) => [name, this.field(name)]))
  }
}
