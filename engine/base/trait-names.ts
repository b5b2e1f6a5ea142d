import type { Relation, Trait } from 'koota'
import { tooOld } from './peers.ts'
import { quote } from './text.ts'

/** A name is also a word in expressions, so it cannot be one of theirs. */
const RESERVED = ['tick', 'time', 'dt', 'hash', 'entities', 'world', 'dump', 'true', 'false', 'null', 'this']

/** koota's traits have no names. Several can share one, as the old and the new do after a hot reload. */
export const traitNames = /* @__PURE__ */ new Map<Trait | Relation, string>()

export const isRelation = (trait: Trait | Relation): trait is Relation => !('schema' in trait)

function checkTraitName(name: unknown): asserts name is string {
  if (typeof name !== 'string' || !/^[A-Za-z][\w-]{0,63}$/.test(name))
    throw new Error(`${quote(name)} cannot name a trait. Use a letter, then up to 63 letters, digits, "_" or "-".`)
  if (RESERVED.includes(name)) throw new Error(`"${name}" is a word of expressions. Give the trait another name.`)
}

const INTERNAL = Symbol.for('koota.internal')

/** Up to 0.4, koota keeps a trait's internals under a private symbol. */
const oldKeyOf = (trait: object): symbol | undefined =>
  Object.getOwnPropertySymbols(trait).find(({ description }) => description === 'internal')

/** The internals of a koota world, trait or relation, from whichever copy of koota made it. */
export const internalsOf = <Internals>(thing: object): Internals | undefined =>
  Reflect.get(thing, oldKeyOf(thing) ?? INTERNAL) as Internals | undefined

/**
 * Puts a koota trait or relation into dumps and hashes, under `name`. Returns the undo. Leave out one that holds
 * something that cannot be copied, such as a mesh.
 * @example registerTrait('score', Score)
 */
export function registerTrait(name: string, trait: Trait | Relation): () => void {
  checkTraitName(name)
  if (typeof trait === 'function' && oldKeyOf(trait)) throw tooOld('wirehud/engine', 'koota')
  if (typeof trait !== 'function' || !(INTERNAL in trait))
    throw new TypeError(`registerTrait takes a name and a koota trait: registerTrait("${name}", trait({ … }))`)
  traitNames.set(trait, name)
  return () => {
    if (traitNames.get(trait) === name) traitNames.delete(trait)
  }
}

/** Its name, or else its fields. */
export function traitLabel(trait: Trait | Relation): string {
  const name = traitNames.get(trait)
  if (name !== undefined || isRelation(trait)) return name ?? 'relation'
  const fields = Object.keys(trait.schema as object)
  // Before 0.6, the id is among the internals.
  const id: number = trait.id ?? internalsOf<{ id: number }>(trait)!.id
  return `trait${id}${fields.length > 0 ? `(${fields.slice(0, 3).join()})` : ''}`
}
