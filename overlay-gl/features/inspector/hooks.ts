import type { KootaWorld } from '../../../engine/scene-subject/koota-world.ts'

/** Where the inspector, once it is loaded, joins the overlay's frame. */
export interface InspectorHooks {
  /** Whether it needs each frame, though nothing is shown. */
  readonly busy: boolean
  frameEnded(): void
  changed(): void
  /** The game has loaded. Returns whether that has changed the picture. */
  loaded(): boolean
  addWorld(world: KootaWorld, traits: Readonly<Record<string, unknown>>): () => void
}
