import { linkOverlay } from '../devtools/attach.ts'
import { assembleStore } from '../devtools/devtools.ts'
import { offeredLinks } from '../devtools/rendezvous.ts'
import { watchMixers } from './cards/watch-mixers.ts'
import type { KootaWorld } from './koota-world.ts'
import { SceneSubject } from './scene-subject.ts'

let store: ReturnType<typeof assembleStore> | null = null
let scene: SceneSubject | null = null

/** Returns the page's store, made on the first call. It inspects the overlay's scene until another subject is attached. */
export function startStore(): ReturnType<typeof assembleStore> {
  if (store) return store
  store = assembleStore()
  offeredLinks.use(({ link, joined }) => {
    scene = new SceneSubject(link)
    const unlink = linkOverlay(link, scene)
    const stopWatching = watchMixers()
    joined()
    return () => {
      stopWatching()
      unlink()
      scene = null
    }
  })
  return store
}

/**
 * The zustand store that the inspector paints, and that verbs, tests and tools drive.
 * @example devtools.getState().step(5)
 */
export const devtools = startStore()

/** The linked overlay's scene. */
export const linkedScene = (): SceneSubject => scene!

/** Lists a game's own koota world beside the linked overlay's scene. Returns the undo. */
export function addSceneWorld(world: KootaWorld, traits: Readonly<Record<string, unknown>>): () => void {
  return scene!.addWorld(world, traits)
}

/** Gives the linked overlay's scene a capability that the overlay implements. Returns the undo. */
export function lendToScene<Name extends 'timeline' | 'keys'>(name: Name, capability: SceneSubject[Name]): () => void {
  const borrower = scene!
  borrower[name] = capability
  return () => {
    delete borrower[name]
  }
}
