import { State } from '../states.ts'
import type { OpenWorld, WorldCounts } from '../world-view.ts'
import { collidersOf, stateIndex } from './check-source.ts'
import type { LibrarySource } from './library-source.ts'
import { listBodies } from './source-bodies.ts'
import { SourceView } from './source-view.ts'

const lengthOf = (items: Iterable<unknown> | undefined): number | null => (items ? [...items].length : null)

function countSource(source: LibrarySource): WorldCounts {
  const colliders = collidersOf(source)
  return {
    bodies() {
      if (source.bodyCount) return source.bodyCount()
      const bodies = new Set(colliders.flatMap(({ body }) => body ?? []))
      return bodies.size > 0 || colliders.length === 0 ? bodies.size : null
    },
    colliders: () => colliders.length,
    joints: () => lengthOf(source.joints?.()),
    inState: (wanted) => colliders.filter(({ state }) => stateIndex(state) === State[wanted]).length,
    contacts: () => lengthOf(source.contacts?.(colliders.filter(({ state }) => state === 'awake'))),
  }
}

export function openSource(source: LibrarySource): OpenWorld {
  return {
    createView: (colors) => new SourceView(source, colors),
    count: () => countSource(source),
    bodies: () => listBodies(source),
  }
}
