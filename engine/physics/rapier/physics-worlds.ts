import type { World } from '@dimforge/rapier3d-compat'
import type { Profiler } from '../../profiling/profiler.ts'
import { Kind } from '../../profiling/scope-ring.ts'
import { wrapMethod } from '../../base/wrap-method.ts'
import type { PhysicsParts } from './physics-view.ts'
import type { RapierWorld } from './rapier-world.ts'

export interface WatchedWorld {
  /** Null once the world was freed. */
  readonly world: World | null
  /** Steps since it was registered. */
  readonly steps: number
}

/** The worlds that the physics panel shows. */
export class PhysicsWorlds {
  list: readonly WatchedWorld[] = []
  readonly parts: PhysicsParts = { colliders: true, contacts: true, joints: true, bounds: false, axes: false }
  /** True inside a step, when Rapier must not be read. */
  stepping = false
  /** Goes up when a world may have changed with no step. */
  revision = 0
  readonly #profiler: Profiler
  readonly #users = new Map<RapierWorld, { count: number; remove(): void }>()

  constructor(profiler: Profiler) {
    this.#profiler = profiler
  }

  add(given: RapierWorld): () => void {
    if (typeof given?.forEachCollider !== 'function' || typeof given.step !== 'function') {
      throw new TypeError('hud.physics takes a Rapier World: hud.physics(new RAPIER.World(gravity))')
    }
    const users = this.#users.get(given) ?? { count: 0, remove: this.#watch(given as unknown as World) }
    this.#users.set(given, users)
    users.count++
    return () => {
      users.count--
      if (users.count === 0 && this.#users.delete(given)) users.remove()
    }
  }

  /** Adds a world whose owner counts its steps, and may replace it. Returns the undo. */
  addWatched(watched: WatchedWorld): () => void {
    this.list = [...this.list, watched]
    return () => {
      this.list = this.list.filter((other) => other !== watched)
    }
  }

  invalidate(): void {
    this.revision++
  }

  #watch(world: World): () => void {
    // `free()` unsets the world's parts. Asking Rapier itself would throw.
    const watched = {
      steps: 0,
      get world() {
        return world.colliders ? world : null
      },
    }
    const remove = this.addWatched(watched)
    const unwrap = wrapMethod(world, 'step', (step) => (events, hooks) => {
      this.stepping = true
      const token = this.#profiler.open('physics step', Kind.tick)
      try {
        step(events, hooks)
        watched.steps++
      } finally {
        this.#profiler.close(token)
        this.stepping = false
      }
    })
    return () => {
      unwrap()
      remove()
    }
  }
}
