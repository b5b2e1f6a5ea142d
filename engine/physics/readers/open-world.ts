// Chooses the reader of a world. No library is imported, so each is known by a method that only it has.
import type { World } from '@dimforge/rapier3d-compat'
import type { World as CannonWorld } from 'cannon-es'
import type Jolt from 'jolt-physics'
import { CannonSource } from '../cannon/cannon-source.ts'
import { isAlive, JoltSource } from '../jolt/jolt-source.ts'
import { joltModules } from '../jolt-worlds.ts'
import type { PhysicsSource } from '../physics-source.ts'
import type { PhysicsWorld } from '../physics-worlds.ts'
import { PhysicsView } from '../rapier/physics-view.ts'
import { listBodies, ownerOf } from '../rapier/rapier-bodies.ts'
import { countWorld } from '../rapier/world-counts.ts'
import { openSource } from '../source/open-source.ts'
import type { OpenWorld } from '../world-view.ts'

const opened = new WeakMap<object, OpenWorld>()

function once(key: object, open: () => OpenWorld): OpenWorld {
  if (!opened.has(key)) opened.set(key, open())
  return opened.get(key)!
}

function openRapier(world: World): OpenWorld | null {
  // `free()` unsets the world's parts. Asking Rapier itself would throw.
  if (!world.colliders) return null
  // A proxy can stand for one world after another, so a world is known by its collider set.
  return once(world.colliders, () => ({
    createView: (colors) => new PhysicsView(world, colors),
    count: () => countWorld(world),
    bodies: () => listBodies(world),
    ownerOf: (held) => ownerOf(world, held),
  }))
}

function openJolt(world: Jolt.JoltInterface): OpenWorld | null {
  const jolt = joltModules.get(world)!
  return isAlive(jolt, world) ? once(world, () => openSource(new JoltSource(jolt, world))) : null
}

/** The same object for as long as it is the same world, and null once that was freed. */
export function openWorld(world: PhysicsWorld | null): OpenWorld | null {
  if (!world) return null
  if ((world as Partial<World>).forEachCollider) return openRapier(world as unknown as World)
  if (joltModules.has(world)) return openJolt(world as Jolt.JoltInterface)
  if ('internalStep' in world) return once(world, () => openSource(new CannonSource(world as unknown as CannonWorld)))
  return once(world, () => openSource(world as PhysicsSource))
}
