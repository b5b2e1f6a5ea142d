import type { Object3D } from 'three'
import { Digest } from '../base/digest.ts'
import { canonical } from '../base/detach.ts'
import { givenName } from '../base/text.ts'
import type { Dump, EntityDump } from '../devtools/reports.ts'
import { splitValues } from './game-values.ts'
import type { KootaNodes } from './koota-nodes.ts'
import { dumpTraits, entitiesWith, worldHolders } from './koota-values.ts'
import type { ObjectState, SceneMoment } from './moment.ts'
import { presentState, xyz, xyzw } from './object-view.ts'

/** A dump lists this many objects, and as many koota entities. Its hash covers them all. */
const MAX_LISTED = 5000

export function dumpObject(object: Object3D, state: ObjectState): EntityDump {
  const { parent, visible, morphWeights } = state
  return {
    object: { name: givenName(object), type: object.type, parent: parent && `o${parent.id}`, visible },
    position: xyz(state.position),
    quaternion: xyzw(state.quaternion),
    scale: xyz(state.scale),
    ...(morphWeights && { morph: { weights: [...morphWeights] } }),
  }
}

/** Ids are left out, since they depend on what else has made three.js objects. */
function digestObject(object: Object3D, state: ObjectState): Digest {
  const digest = new Digest()
  digest.text(givenName(object))
  digest.text(givenName(state.parent))
  digest.word(Number(state.visible))
  digest.column(state.position).column(state.quaternion).column(state.scale)
  return state.morphWeights ? digest.column(state.morphWeights) : digest
}

/** The objects that are listed: all of them, or else those with a name first. */
function listedOf(objects: readonly Object3D[]): readonly Object3D[] {
  if (objects.length <= MAX_LISTED) return objects
  const named = objects.filter((object) => givenName(object) !== '')
  return [...named, ...objects.filter((object) => givenName(object) === '')].slice(0, MAX_LISTED)
}

/** The part of a dump that belongs to no entity. `worlds` is empty for a recorded frame. */
export function dumpWorld(moment: SceneMoment, worlds: readonly KootaNodes[]): EntityDump {
  return Object.assign({}, ...worldHolders(worlds).map(dumpTraits), structuredClone(splitValues(moment.values)))
}

export function dumpScene(moment: SceneMoment, worlds: readonly KootaNodes[]): Dump {
  const stateOf = (object: Object3D): ObjectState => (moment.present ? presentState(object) : moment.stateOf(object)!)
  const objects = [...moment.objects()]
  const entities: Dump['entities'] = {}
  for (const object of listedOf(objects)) entities[`o${object.id}`] = dumpObject(object, stateOf(object))

  // A sum does not depend on the order, which a recorded frame does not keep.
  let low = 0
  let high = 0
  for (const object of objects) {
    const digest = digestObject(object, stateOf(object))
    low = (low + digest.low) | 0
    high = (high + digest.high) | 0
  }
  const all = new Digest().column([low, high, objects.length])

  const held = entitiesWith(worlds)
  for (const [i, each] of held.entries()) {
    const traits = dumpTraits(each)
    all.text(canonical(traits))
    if (i < MAX_LISTED) entities[`${each.nodes.id}.${each.entity}`] = traits
  }
  const world = dumpWorld(moment, worlds)
  all.text(canonical(world))
  const omitted = Math.max(0, objects.length - MAX_LISTED) + Math.max(0, held.length - MAX_LISTED)
  return { tick: moment.tick, entities, world, hash: all.hex, ...(omitted > 0 && { omitted }) }
}
