import { Kind } from '../../engine/profiling/scope-ring.ts'
import { Lifetime } from '../../engine/draw/channel.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import type { PhysicsWorlds } from '../../engine/physics/physics-worlds.ts'
import type { Profiler } from '../../engine/profiling/profiler.ts'
import type { PhysicsContext } from './fiber-tree.ts'
import { linkIn } from './physics-links.ts'

export interface PhysicsNeeds {
  readonly worlds: PhysicsWorlds
  readonly shapes: DrawStore
  readonly profiler: Profiler
}

/**
 * Shows the world of one `<Physics>`, counts its steps, and gives shapes drawn in its step callbacks a step's lifetime.
 * Returns the undo.
 */
export function bindPhysics(
  { worlds, shapes, profiler }: PhysicsNeeds,
  context: PhysicsContext,
  stillMounted: () => boolean,
): () => void {
  const { world, beforeStepCallbacks, afterStepCallbacks } = context
  let { colliders } = world
  const watched = {
    steps: 0,
    linkOf: (body: object) => linkIn(context, body),
    get world() {
      if (colliders.raw) return world
      if (!stillMounted()) return null
      colliders = world.colliders
      return world
    },
  }
  const remove = worlds.addWatched(watched)

  let outerLifetime: Lifetime = Lifetime.frame
  const after = {
    current() {
      watched.steps++
      shapes.lifetime = outerLifetime
      profiler.end()
    },
  }
  const before = {
    current() {
      outerLifetime = shapes.lifetime
      shapes.open(Lifetime.physicsStep)
      profiler.begin('physics step', Kind.tick)
      afterStepCallbacks.delete(after)
      afterStepCallbacks.add(after)
    },
  }
  // A Set runs in the order of insertion, and `before` must come first.
  const others = [...beforeStepCallbacks]
  beforeStepCallbacks.clear()
  for (const callback of [before, ...others]) beforeStepCallbacks.add(callback)

  return () => {
    beforeStepCallbacks.delete(before)
    afterStepCallbacks.delete(after)
    remove()
  }
}
