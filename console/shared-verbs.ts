import { Rendezvous } from '../engine/base/rendezvous.ts'
import type { Registry } from './registry.ts'
import { type ArgumentSpecs, Verb, type VerbDefinition } from './verb.ts'

const registries = /* @__PURE__ */ new Rendezvous<Registry>()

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
  return registries.use((registry) => {
    const remove = registry.add(definition)
    return () => {
      // A console that has left is being disposed of, and is not changed any more.
      if (registries.all.includes(registry)) remove()
    }
  })
}

/** Gives a console every verb of `registerVerb`, now and later. Returns the undo. */
export function receiveSharedVerbs(registry: Registry): () => void {
  return registries.offer(registry)
}
