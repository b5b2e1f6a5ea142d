// Deletes that can be taken back.
import type { Entity, World } from 'koota'
import type { Object3D } from 'three'
import { type Remains, remainsOf, restoreRemains } from '../base/entity-remains.ts'
import { type EntityIndex, offerNext } from '../base/koota-slots.ts'
import { internalsOf } from '../base/trait-names.ts'
import type { Reversal } from '../devtools/subject.ts'

/** R3F takes its mark off an object when it unmounts it, and disposes of it. */
const isMounted = (object: Object3D): boolean => '__r3f' in object

/** Takes an object out of its parent. `inScene` says whether an object is still in the tree. */
export function removeObject(object: Object3D, inScene: (object: Object3D) => boolean): Reversal {
  const parent = object.parent!
  const index = parent.children.indexOf(object)
  const previous = parent.children[index - 1]
  const next = parent.children[index + 1]
  const wasMounted = isMounted(object)
  object.removeFromParent()

  /** The game may have added and removed siblings since. */
  const placeAmong = (siblings: readonly Object3D[]): number => {
    if (siblings.includes(previous)) return siblings.indexOf(previous) + 1
    return siblings.includes(next) ? siblings.indexOf(next) : index
  }
  return {
    problem() {
      if (object.parent) return 'the game has since put it back itself'
      if (wasMounted && !isMounted(object)) return 'its component has since unmounted'
      return inScene(parent) ? '' : 'its parent has since left the scene'
    },
    apply() {
      const place = placeAmong(parent.children)
      parent.add(object)
      const siblings = parent.children
      if (object.parent === parent) siblings.splice(place, 0, ...siblings.splice(siblings.indexOf(object), 1))
      return {
        problem: () => (inScene(object) ? '' : 'it has since left the scene'),
        apply: () => removeObject(object, inScene),
      }
    },
  }
}

/** Returns the entity that each dead one now is. It has its old number, unless the game has given that slot away. */
function respawn(world: World, remains: Remains): Map<number, Entity> {
  const index = internalsOf<{ entityIndex?: EntityIndex }>(world)?.entityIndex
  const spawned = new Map<number, Entity>()
  const dead = [...remains.traits.keys()] as Entity[]
  for (const entity of dead) if (index && offerNext(index, entity)) spawned.set(entity, world.spawn())
  for (const entity of dead) if (!spawned.has(entity)) spawned.set(entity, world.spawn())
  restoreRemains(remains, (key) => spawned.get(key) ?? (world.has(key as Entity) ? (key as Entity) : undefined))
  return spawned
}

/** Destroys an entity of a game's own koota world, and whatever its relations take with it. */
export function destroyEntity(world: World, entity: Entity): Reversal {
  const remains = remainsOf(world, Number, () => entity.destroy())
  return {
    problem: () => (world.isInitialized ? '' : 'its world has since been destroyed'),
    apply() {
      const spawned = respawn(world, remains)
      const revived = spawned.get(entity)!
      const renumbered = [...spawned].some(([was, now]) => was !== now)
      return {
        ...(renumbered && { note: 'The game has reused an entity number, so what came back has a new one' }),
        problem: () => (world.isInitialized && world.has(revived) ? '' : 'it is no longer alive'),
        apply: () => destroyEntity(world, revived),
      }
    },
  }
}
