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

  /** Adds a world that its owner replaces from time to time. What was cached of one is no use for the next. */
  addSource(source: { readonly world: RapierWorld | null; readonly steps: number }): () => void {
    const views = new WeakMap<object, PhysicsView>()
    const colors = this.#colors
    const watched = {
      get world() {
        return source.world as World | null
      },
      get view() {
        const key = source.world ?? source
        if (!views.has(key)) views.set(key, new PhysicsView(colors))
        return views.get(key)!
      },
      get steps() {
        return source.steps
      },
    }
    return this.#list(watched)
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
    return { watched, remove: this.#list(watched) }
  }

  invalidate(): void {
    for (const { view } of this.list) view.invalidate()
  }

  #list(watched: WatchedWorld): () => void {
    this.list = [...this.list, watched]
    return () => (this.list = this.list.filter((other) => other !== watched))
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
