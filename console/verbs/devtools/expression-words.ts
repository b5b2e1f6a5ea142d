import type { Object3D } from 'three'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import { findItem } from '../../../engine/devtools/hierarchy.ts'
import type { Hierarchy, Item } from '../../../engine/devtools/subject.ts'
import { hierarchy } from '../../../engine/devtools/tree-rows.ts'
import { givenName } from '../../../engine/base/text.ts'
import { COUNT_NAMES } from '../../../engine/scene-subject/physics-counts.ts'
import type { WordsWanted } from '../../argument-types.ts'

/** This many names are offered, so that Tab costs little in a scene of any size. */
const MAX_OBJECT_NAMES = 500
const OBJECT_FIELDS = ['position', 'rotation', 'quaternion', 'scale', 'visible', 'worldPosition', 'userData']

/** What `object` takes for a row, or ''. An object without a name has its type in the tree, which many share. */
function nameOf(tree: Hierarchy, item: Item): string {
  const { name, kind } = tree.headOf(item)
  if (!('isObject3D' in item)) return subjectIfAny()?.entities && (kind === 'entity' || kind === 'player') ? name : ''
  const object = item as Object3D
  return givenName(object) || (name === object.type ? '' : name)
}

/** `object("ship")` for each name that begins as `typed` does. Tab completes one word, so none has a space. */
function objectWords(typed: string): string[] {
  const tree = hierarchy()
  const words = new Set<string>()
  findItem(tree.roots, (item) => {
    const name = nameOf(tree, item)
    const word = `object("${name}")`
    if (/^[^\s;"\\]+$/.test(name) && word.toLowerCase().startsWith(typed)) words.add(word)
    return words.size >= MAX_OBJECT_NAMES
  })
  return [...words]
}

export function expressionWords(_: readonly string[], wanted?: WordsWanted): string[] {
  const prefix = wanted?.prefix ?? ''
  const words = [...(subjectIfAny()?.state?.words ?? []), 'tick', 'time', 'entities', 'physics']
  if (prefix.startsWith('physics.')) return COUNT_NAMES.map((name) => `physics.${name}`)
  const [, call] = /^(object\(".*"\))\./.exec(prefix) ?? []
  if (call) return objectWords(call).flatMap((word) => OBJECT_FIELDS.map((field) => `${word}.${field}`))
  return 'object("'.startsWith(prefix.slice(0, 8)) ? [...words, ...objectWords(prefix)] : words
}
