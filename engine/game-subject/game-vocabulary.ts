import { detach } from '../base/detach.ts'
import { didYouMean } from '../base/suggest.ts'
import { quote } from '../base/text.ts'
import { traitNames } from '../base/trait-names.ts'
import type { EntityDump } from '../devtools/reports.ts'
import { Absences } from '../expressions/absences.ts'
import type { Reader, Vocabulary } from '../expressions/interpreter.ts'
import { ComputedView, noSuchField, notKept, View } from '../expressions/view.ts'
import { openWorld } from '../physics/readers/open-world.ts'
import { roomOf } from '../room/room-link.ts'
import { exposedNames, exposedValue, physicsValue } from '../scene-subject/game-values.ts'
import { PhysicsCounts } from '../scene-subject/physics-counts.ts'
import { hashOf } from '../simulation/digest.ts'
import { dumpEntity, dumpOf } from '../simulation/dump.ts'
import { namedTables, type Table, valueAt, WORLD_ID } from '../simulation/world-frame.ts'
import { GameObjects, type Scope } from './game-objects.ts'

export const registeredNames = (): string[] => [...new Set(traitNames.values())]

function checkTrait(name: string): void {
  if (!registeredNames().includes(name))
    throw new Error(`no trait is registered as ${quote(name)}.${didYouMean(name, registeredNames())}`)
}

/** A trait that the entity lacks is undefined. */
class EntityView extends View {
  readonly #traits: EntityDump

  constructor(traits: EntityDump) {
    super()
    this.#traits = traits
  }

  field(key: string): unknown {
    if (Object.hasOwn(this.#traits, key)) return this.#traits[key]
    checkTrait(key)
    return undefined
  }

  whole(): EntityDump {
    return this.#traits
  }

  override place(): unknown {
    return this.#traits.transform
  }
}

function entityIn({ frame }: Scope, id: number): View | undefined {
  const traits = dumpEntity(frame, id)
  return traits && new EntityView(traits)
}

function entitiesIn(scope: Scope): View {
  const byId = (key: string): unknown => {
    if (/^[1-9]\d*$/.test(key)) return entityIn(scope, Number(key))
    throw new Error(`entities are found by their id, as in entities[12]. Got ${quote(key)}`)
  }
  return new ComputedView(byId, () => dumpOf(scope.frame, scope.tick).entities)
}

function tablesNamed({ frame }: Scope, name: string): Table[] {
  checkTrait(name)
  return namedTables(frame)
    .filter(([other]) => other === name)
    .map(([, table]) => table)
}

/** A trait's name alone is that trait of the world, or else of the first entity that has it. */
function firstTrait(scope: Scope, name: string): unknown {
  const [table] = tablesNamed(scope, name)
  return table && valueAt(table, 0, (value) => detach(value))
}

/** The names of one expression over a game on the engine. An exposed name comes before a trait, and that before our own. */
export class GameVocabulary implements Vocabulary<Scope> {
  readonly absences = new Absences()
  readonly objectsOfGame = new GameObjects(this.absences)
  readonly checkTrait = checkTrait

  readonly #words: Readonly<Record<string, Reader<Scope>>> = {
    tick: ({ tick }) => tick,
    time: ({ tick, dt }) => tick * dt,
    dt: ({ dt }) => dt,
    hash: ({ frame }) => hashOf(frame),
    world: (scope) => entityIn(scope, WORLD_ID),
    entities: entitiesIn,
    dump: (scope) => this.#dump(scope),
    physics: (scope) => this.#physics(scope),
  }

  word(name: string): Reader<Scope> {
    if (name !== 'dump' && exposedNames().includes(name)) return (scope) => this.#exposed(scope, name)
    if (registeredNames().includes(name)) return (scope) => firstTrait(scope, name)
    if (Object.hasOwn(this.#words, name)) return this.#words[name]
    const advice = didYouMean(name, [...Object.keys(this.#words), ...registeredNames(), ...exposedNames()])
    throw new Error(`${quote(name)} is no registered trait.${advice || ' Put text in quotes.'}`)
  }

  count(scope: Scope, trait: string | undefined): number {
    if (trait === undefined) return scope.frame.ids.length
    return tablesNamed(scope, trait).reduce((sum, { ids }) => sum + ids.length, 0)
  }

  first(scope: Scope, trait: string): unknown {
    const [table] = tablesNamed(scope, trait)
    return table && entityIn(scope, table.ids[0])
  }

  all(scope: Scope, trait: string): unknown[] {
    return tablesNamed(scope, trait).flatMap((table) =>
      Array.from(table.ids, (_, row) => valueAt(table, row, (value) => detach(value))),
    )
  }

  object(scope: Scope, name: string): unknown {
    return this.objectsOfGame.one(scope, name)
  }

  objects(scope: Scope, name: string): unknown[] {
    return this.objectsOfGame.all(scope, name)
  }

  #dump(scope: Scope): View {
    const field = (key: string): unknown => {
      if (Object.hasOwn(this.#words, key)) return this.#words[key](scope)
      throw noSuchField(key, Object.keys(this.#words))
    }
    return new ComputedView(field, () => dumpOf(scope.frame, scope.tick))
  }

  #exposed(scope: Scope, name: string): unknown {
    const view = (object: object): View => {
      if (!scope.game) throw notKept('three.js objects')
      return this.objectsOfGame.viewer(scope.game)(object)
    }
    return exposedValue(name, scope.values ?? null, view, this.absences)
  }

  /** The engine makes its Rapier world along with the first body, and until then every count is 0. */
  #physics(scope: Scope): unknown {
    if (!scope.game) return physicsValue(scope.values ?? null, this.absences)
    if (roomOf(scope.game))
      throw new Error('the room runs the physics, so a replica has no counts of it. Read its traits')
    const { world } = scope.game.physics.state
    return new PhysicsCounts(world ? [openWorld(world)!] : [])
  }
}
