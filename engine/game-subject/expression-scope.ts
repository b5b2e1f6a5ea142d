import { quote } from '../base/text.ts'
import { detach } from '../base/detach.ts'
import { didYouMean } from '../base/suggest.ts'
import { hashOf } from '../simulation/digest.ts'
import { dumpEntity } from '../simulation/dump.ts'
import { distance } from '../simulation/steering-systems.ts'
import { traitNames } from '../base/trait-names.ts'
import { namedTables, type Table, valueAt, WORLD_ID, type WorldFrame } from '../simulation/world-frame.ts'

/** What an expression is about. */
export interface Scope {
  readonly frame: WorldFrame
  readonly tick: number
  readonly dt: number
}

/** Stand for parts of a dump, which are made only as far as an expression reads them. */
export const DUMP = Symbol('dump')
export const ENTITIES = Symbol('entities')
const entityDumps = new WeakSet<object>()

const registered = (): string[] => [...new Set(traitNames.values())]

export function checkTrait(name: string): void {
  if (!registered().includes(name))
    throw new Error(`no trait is registered as ${quote(name)}.${didYouMean(name, registered())}`)
}

function entityIn({ frame }: Scope, id: number): object | undefined {
  const entity = dumpEntity(frame, id)
  if (entity) entityDumps.add(entity)
  return entity
}

export const WORDS: Readonly<Record<string, (scope: Scope) => unknown>> = {
  tick: ({ tick }) => tick,
  time: ({ tick, dt }) => tick * dt,
  dt: ({ dt }) => dt,
  hash: ({ frame }) => hashOf(frame),
  world: (scope) => entityIn(scope, WORLD_ID),
  entities: () => ENTITIES,
  dump: () => DUMP,
}

function tablesNamed({ frame }: Scope, name: string): Table[] {
  checkTrait(name)
  return namedTables(frame)
    .filter(([other]) => other === name)
    .map(([, table]) => table)
}

/** A trait's name alone is that trait of the world, or else of the first entity that has it. */
export function firstTrait(scope: Scope, name: string): unknown {
  const [table] = tablesNamed(scope, name)
  return table && valueAt(table, 0, (value) => detach(value))
}

/** A dead entity and a trait that an entity lacks are undefined. A name that nothing could have is a mistake. */
export function member(scope: Scope, object: unknown, key: string): unknown {
  if (object === undefined || object === null) return undefined
  if (object === ENTITIES)
    return /^[1-9]\d*$/.test(key)
      ? entityIn(scope, Number(key))
      : fail(`entities are found by their id, as in entities[12]. Got ${quote(key)}`)
  if (object === DUMP && Object.hasOwn(WORDS, key)) return WORDS[key](scope)
  if (Object.hasOwn(Object(object), key)) return (object as Record<string, unknown>)[key]
  if (entityDumps.has(object as object)) return checkTrait(key)
  if (Array.isArray(object) && /^\d+$/.test(key)) return undefined
  const keys = Object.keys(Object(object))
  return fail(
    `there is no field ${quote(key)}.${didYouMean(key, keys) || ` There are: ${keys.slice(0, 16).join(', ') || 'none'}`}`,
  )
}

function fail(text: string): never {
  throw new Error(text)
}

const numbers = (values: unknown[]): number[] => values.flat().map((value) => (typeof value === 'number' ? value : NaN))
const unary =
  (work: (x: number) => number) =>
  (_: Scope, [x]: unknown[]) =>
    work(numbers([x])[0])
const placeOf = (value: unknown) => ({
  x: NaN,
  y: NaN,
  z: NaN,
  ...((value as { transform?: object } | undefined)?.transform ?? (value as object)),
})

/** The first three take the name of a trait. */
export const FUNCTIONS: Readonly<Record<string, (scope: Scope, values: unknown[]) => unknown>> = {
  count: (scope, [name]) =>
    name === undefined
      ? scope.frame.ids.length
      : tablesNamed(scope, name as string).reduce((sum, { ids }) => sum + ids.length, 0),
  first(scope, [name]) {
    const [table] = tablesNamed(scope, name as string)
    return table && entityIn(scope, table.ids[0])
  },
  all(scope, [path]) {
    const [name, ...keys] = String(path).split('.')
    const values = tablesNamed(scope, name).flatMap((table) =>
      Array.from(table.ids, (_, row) => valueAt(table, row, (value) => detach(value))),
    )
    return values.map((value) => keys.reduce((object, key) => member(scope, object, key), value))
  },
  min: (_, values) => numbers(values).reduce((a, b) => Math.min(a, b), Infinity),
  max: (_, values) => numbers(values).reduce((a, b) => Math.max(a, b), -Infinity),
  sum: (_, values) => numbers(values).reduce((a, b) => a + b, 0),
  finite: (_, values) => numbers(values).every(Number.isFinite),
  distance: (_, [a, b]) => distance(placeOf(a), placeOf(b)),
  abs: unary(Math.abs),
  floor: unary(Math.floor),
  round: unary(Math.round),
  sqrt: unary(Math.sqrt),
}
export const TAKES_TRAIT = ['count', 'first', 'all']
