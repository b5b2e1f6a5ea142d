import type { World } from '@dimforge/rapier3d-compat'
import type { Profiler } from '../diagnostics/profiler.ts'
import { Kind } from '../diagnostics/scope-ring.ts'
import { wrapMethod } from '../diagnostics/wrap-method.ts'
import { type PhysicsColors, type PhysicsParts, PhysicsView } from './physics-view.ts'
import type { RapierWorld } from './rapier-world.ts'

export interface WatchedWorld {
  /** Null once the world was freed. */
  readonly world: World | null
  readonly view: PhysicsView
  /** Steps since it was registered. */
  steps: number
}

/** The worlds that the physics overlay shows. */
export class PhysicsWorlds {
  list: readonly WatchedWorld[] = []
  readonly parts: PhysicsParts = { colliders: true, contacts: true, joints: true, bounds: false, axes: false }
  /** True inside a step, when Rapier must not be read. */
  stepping = false
  readonly #colors: PhysicsColors
  readonly #profiler: Profiler
  readonly #users = new Map<RapierWorld, { count: number; remove(): void }>()

  constructor(colors: PhysicsColors, profiler: Profiler) {
    this.#profiler = profiler
    this.#colors = colors
  }

  add(given: RapierWorld): () => void {
    if (typeof given?.forEachCollider !== 'function' || typeof given.step !== 'function') {
      throw new TypeError('hud.physics takes a Rapier World: hud.physics(new RAPIER.World(gravity))')
    }
    const users = this.#users.get(given) ?? { count: 0, remove: this.#watch(given as unknown as World) }
    this.#users.set(given, users)
    users.count++
    return () => {
      if (--users.count === 0 && this.#users.delete(given)) users.remove()
    }
  }

  /** Adds a world whose owner counts its steps. */
  addWatched(world: () => World | null): { watched: WatchedWorld; remove: () => void } {
    const watched = {
      get world() {
        return world()
      },
      view: new PhysicsView(this.#colors),
      steps: 0,
    }
    this.list = [...this.list, watched]
    return { watched, remove: () => (this.list = this.list.filter((other) => other !== watched)) }
  }

  invalidate(): void {
    for (const { view } of this.list) view.invalidate()
  }

  #watch(world: World): () => void {
    // `free()` unsets the world's parts. Asking Rapier itself would throw.
    const { watched, remove } = this.addWatched(() => (world.colliders ? world : null))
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
