import type { Registry } from './registry.ts'
import { type ArgumentSpecs, Verb, type VerbDefinition } from './verb.ts'

/** Each contributed verb, with its undo in each console that has it. */
const contributions = new Set<{ definition: VerbDefinition; undos: Map<Registry, () => void> }>()
const registries = new Set<Registry>()

/**
 * Gives a verb to every console, whether it exists yet or not, and returns the undo.
 * @example registerVerb({ name: 'water calm', run: () => water.calm() })
 */
export function registerVerb<const Specs extends ArgumentSpecs = Record<never, never>>(
  verb: VerbDefinition<Specs>,
): () => void {
  const definition = verb as VerbDefinition
  // A mistake throws here, and not later inside someone else's `attach`.
  new Verb(definition)
  const undos = new Map([...registries].map((registry) => [registry, registry.add(definition)]))
  const contribution = { definition, undos }
  contributions.add(contribution)
  return () => {
    contributions.delete(contribution)
    for (const undo of undos.values()) undo()
  }
}

export function receiveSharedVerbs(registry: Registry): () => void {
  registries.add(registry)
  for (const { definition, undos } of contributions) undos.set(registry, registry.add(definition))
  return () => {
    registries.delete(registry)
    for (const { undos } of contributions) undos.delete(registry)
  }
}
