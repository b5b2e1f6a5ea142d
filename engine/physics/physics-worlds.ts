import { wrapMethod } from '../base/wrap-method.ts'
import type { Profiler } from '../profiling/profiler.ts'
import { Kind } from '../profiling/scope-ring.ts'
import { findInterface, watchCharacters } from './jolt-worlds.ts'
import type { PhysicsParts } from './parts.ts'
import type { PhysicsSource } from './physics-source.ts'
import type { BodyLink } from './world-body.ts'

// The libraries' worlds are written out, so that a game needs the types of none but its own.

/** A Rapier 3D `World`, of any build from 0.12 on. */
export interface RapierWorld {
  step(...args: never[]): void
  forEachCollider(visit: never): void
}

/** A `World` of cannon-es or cannon. */
export interface CannonWorld {
  step(...args: never[]): void
  addContactMaterial(material: never): void
}

/** A `PhysicsSystem` of jolt-physics, or the `JoltInterface` that owns it. */
export type JoltWorld = { GetBodies(ids: never): void } | { GetPhysicsSystem(): unknown }

export type PhysicsWorld = RapierWorld | CannonWorld | JoltWorld | PhysicsSource

/** A world has one of these methods. `readers/open-world.ts` tells them apart. */
const KNOWN_BY = ['forEachCollider', 'internalStep', 'colliders']
const JOLT_KNOWN_BY = ['GetBodies', 'GetPhysicsSystem']
/** The first of these that a world has takes one step. cannon's `step` takes as many as are due. */
const STEP_METHODS = ['internalStep', 'step', 'Step']

type Methods = Record<string, (...args: unknown[]) => unknown>

const findMethod = (world: unknown, names: string[]): string | undefined =>
  names.find((name) => typeof (world as Methods | undefined)?.[name] === 'function')

/** Throws for what is no world. Returns the object to watch, which for Jolt is the system's interface. */
export function worldToWatch(world: PhysicsWorld, jolt?: object): PhysicsWorld {
  if (findMethod(world, JOLT_KNOWN_BY)) return findInterface(world, jolt)
  if (findMethod(world, KNOWN_BY)) return world
  throw new TypeError(
    'hud.physics takes a Rapier World, a cannon-es World, a Jolt PhysicsSystem or a PhysicsSource. It cannot read a world in a worker',
  )
}

export interface WatchedWorld {
  /** Null once its owner has freed it. */
  readonly world: PhysicsWorld | null
  /** Steps since it was registered. Null if it has no method that steps it. */
  readonly steps: number | null
  /** What a body moves, where the world's owner knows that. It is given the library's own object. */
  readonly linkOf?: (body: object) => BodyLink | undefined
}

/** The worlds that the physics panel shows. */
export class PhysicsWorlds {
  list: readonly WatchedWorld[] = []
  readonly parts: PhysicsParts = { colliders: true, contacts: true, joints: true, bounds: false, axes: false }
  /** True inside a step, when a world must not be read. */
  stepping = false
  /** Goes up when a world may have changed with no step. */
  revision = 0
  readonly #profiler: Profiler
  readonly #users = new Map<PhysicsWorld, { count: number; remove(): void }>()

  constructor(profiler: Profiler) {
    this.#profiler = profiler
  }

  add(world: PhysicsWorld, jolt?: object): () => void {
    const given = worldToWatch(world, jolt)
    const users = this.#users.get(given) ?? { count: 0, remove: this.#watch(given) }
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

  #watch(world: PhysicsWorld): () => void {
    const name = findMethod(world, STEP_METHODS)
    if (!name) return this.addWatched({ world, steps: null })
    const watched = { world, steps: 0 }
    const unwrap = wrapMethod(world as unknown as Methods, name, (step) => (...args) => {
      this.stepping = true
      const token = this.#profiler.open('physics step', Kind.tick)
      try {
        const result = step(...args)
        watched.steps++
        return result
      } finally {
        this.#profiler.close(token)
        this.stepping = false
      }
    })
    const undos = [unwrap, this.addWatched(watched), ...watchCharacters(world)]
    return () => undos.forEach((undo) => undo())
  }
}
