// The part of the Jolt reader that runs in `hud.physics`. It is in the first load, so it stays small.
import type Jolt from 'jolt-physics'

/** What `await initJolt()` gives. The package's types leave out `getCache`, which lists a class's wrappers by address. */
export type JoltModule = typeof Jolt & { getCache<T>(type: abstract new (...args: never[]) => T): Record<number, T> }

/** The module that each registered `JoltInterface` came from. */
export const joltModules = new WeakMap<object, JoltModule>()

/**
 * For each registered `JoltInterface`, the allocator of each character's last update since it was registered. That tells whether
 * the character is in this world. `Release`, which may free the character, has no argument and so unsets it.
 */
export const characterAllocators = new Map<object, WeakMap<Jolt.CharacterVirtual, unknown>>()

/** All the worlds of one module share one set of wrappers, so they can be removed in any order. */
const wrappers = new WeakMap<Jolt.CharacterVirtual, { users: number; undos: (() => void)[] }>()

/** Finds the `JoltInterface` that is `given`, or that owns it. Jolt's examples keep their module in a global. */
export function findInterface(given: object, module = (globalThis as { Jolt?: object }).Jolt): Jolt.JoltInterface {
  const jolt = module as JoltModule | undefined
  const all = Object.values(jolt?.getCache?.(jolt.JoltInterface) ?? {})
  const found = all.find((each) => each === given || each.GetPhysicsSystem() === given)
  if (!found) throw new TypeError('hud.physics needs a live Jolt system and its module: hud.physics(system, Jolt)')
  joltModules.set(found, jolt!)
  return found
}

function noteCalls(methods: Jolt.CharacterVirtual): (() => void)[] {
  return (['Update', 'ExtendedUpdate', 'Release'] as const).map((name) => {
    const original = Reflect.get(methods, name) as () => void
    function noted(this: Jolt.CharacterVirtual, ...args: []): void {
      for (const allocators of characterAllocators.values()) allocators.set(this, args.at(-1))
      original.apply(this, args)
    }
    methods[name] = noted
    return () => {
      if (methods[name] === noted) methods[name] = original
    }
  })
}

/** A system does not list its characters, and only a call from the game proves that one is alive. Returns the undos. */
export function watchCharacters(world: object): (() => void)[] {
  const methods = joltModules.get(world)?.CharacterVirtual.prototype
  if (!methods) return []
  const shared = wrappers.get(methods) ?? { users: 0, undos: noteCalls(methods) }
  wrappers.set(methods, shared)
  shared.users++
  characterAllocators.set(world, new WeakMap())
  const stop = (): void => {
    characterAllocators.delete(world)
    shared.users--
    if (shared.users > 0) return
    wrappers.delete(methods)
    for (const undo of shared.undos) undo()
  }
  return [stop]
}
