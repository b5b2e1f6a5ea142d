import type { Trait } from 'koota'
import { registerTrait } from '../base/trait-names.ts'
import { takeTrace } from '../debugger/take-trace.ts'
import type { PropRange } from '../devtools/subject.ts'

/** A trait whose fields are props that a person can tune. */
export interface Behaviour<T extends Trait = Trait> {
  readonly trait: T
  readonly description?: string
  /** The address of its documentation. */
  readonly wiki?: string
  /** The file it is written in. */
  readonly source?: string
  /** An edit is clamped to these. */
  readonly ranges?: { readonly [Field in keyof T['schema']]?: PropRange }
  /** Fields that its system keeps for itself, and that are no props. */
  readonly state?: readonly (keyof T['schema'])[]
  /** False keeps it out of "add behaviour", for one whose component does more than add the trait. */
  readonly addable?: boolean
}

/** By the name of its trait. Replaced on each change. */
export let behaviours: ReadonlyMap<string, Behaviour> = /* @__PURE__ */ new Map()

/** With the Vite plugin, the stack trace of each behaviour's registration. */
export const registrations = /* @__PURE__ */ new WeakMap<Behaviour, Error | undefined>()

/**
 * Registers the behaviour's trait under `name`, and gives it a row in the tree and a card in the inspector. Returns the undo.
 * @example registerBehaviour('glow', { trait: Glow, description: 'Shines', ranges: { power: { min: 0, max: 5 } } })
 */
export function registerBehaviour<T extends Trait>(name: string, behaviour: Behaviour<T>): () => void {
  const added = behaviour as Behaviour
  const schema: unknown = added?.trait?.schema
  if (typeof schema !== 'object' || schema === null)
    throw new TypeError('registerBehaviour takes a name and { trait }, where the trait is made by trait({ … })')
  for (const [field, range] of Object.entries(added.ranges ?? {})) {
    if (typeof (schema as Record<string, unknown>)[field] !== 'number')
      throw new Error(`behaviour "${name}" has a range for "${field}", which is no number of its trait`)
    if (range!.min! > range!.max!) throw new Error(`the range of ${name}.${field} has its min above its max`)
  }
  const unregister = registerTrait(name, added.trait)
  behaviours = new Map(behaviours).set(name, added)
  registrations.set(added, takeTrace())
  return () => {
    if (behaviours.get(name) !== added) return
    unregister()
    behaviours = new Map([...behaviours].filter(([other]) => other !== name))
  }
}

export const propsOf = ({ trait, state = [] }: Behaviour): string[] =>
  Object.keys(trait.schema as object).filter((field) => !state.includes(field))

/** As its component is written: `spin` is `Spin`. */
export const titleOf = (name: string): string => name[0].toUpperCase() + name.slice(1)
