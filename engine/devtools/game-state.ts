import { quote } from '../base/text.ts'
import type { PhysicsWorlds } from '../physics/physics-worlds.ts'

/** The game's own way to save its state, and to go back to it. */
export interface Snapshots<State = unknown> {
  /** Returns a copy of the state, which later frames must leave unchanged. */
  save(): State
  restore(state: State): void
}

/** What a game has told the overlay of its own state, through `hud.expose`, `hud.snapshots` and `hud.physics`. */
export class GameState {
  readonly exposed = new Map<string, () => unknown>()
  /** @internal */
  readonly physics: PhysicsWorlds | undefined
  snapshots: Snapshots | null = null

  /** @internal */
  constructor(physics?: PhysicsWorlds) {
    this.physics = physics
  }

  /** It replaces an earlier reader of that name. Returns the undo. */
  expose(name: string, read: () => unknown): () => void {
    if (typeof name !== 'string' || !/^[A-Za-z_$][\w$]*$/.test(name) || typeof read !== 'function')
      throw new TypeError(`hud.expose takes a word and a function, as in ('hp', () => player.hp). Got ${quote(name)}`)
    this.exposed.set(name, read)
    return () => {
      if (this.exposed.get(name) === read) this.exposed.delete(name)
    }
  }

  /** Returns the undo. */
  useSnapshots(snapshots: Snapshots): () => void {
    if (typeof snapshots?.save !== 'function' || typeof snapshots.restore !== 'function')
      throw new TypeError('hud.snapshots takes two functions: { save, restore }')
    this.snapshots = snapshots
    return () => {
      if (this.snapshots === snapshots) this.snapshots = null
    }
  }
}
