import type { Object3D } from 'three'
import { didYouMean, MAX_SUGGESTED_FROM } from '../base/suggest.ts'
import { countText, givenName, quote } from '../base/text.ts'
import type { Absences } from '../expressions/absences.ts'
import type { ComponentNames } from './object-names.ts'
import type { ObjectMoment } from './object-view.ts'

const MAX_LISTED_IDS = 5
const MAX_REMEMBERED = 64

/** It outlasts an object's place in React's tree, so that recorded frames can still name the object. */
const componentOf = new WeakMap<Object3D, string>()

export function ambiguousName(name: string, count: number, idAt: (index: number) => string): Error {
  const ids = Array.from({ length: Math.min(count, MAX_LISTED_IDS) }, (_, i) => idAt(i))
  return new Error(
    `${countText(count)} objects are named ${quote(name)}. Use an id, such as ${ids.join(', ')}, or objects(${quote(name)}) for all`,
  )
}

/** Finds the objects that one expression names. It follows an object that it has found for as long as that is there. */
export class ObjectFinder {
  readonly #readComponents: () => ComponentNames | null
  readonly #absences: Absences
  readonly #found = new Map<string, Object3D>()
  /** Recorded frames share a list of objects until one comes or goes, so each list is searched once. */
  readonly #searched = new WeakMap<object, Map<string, Object3D[]>>()

  constructor(readComponents: () => ComponentNames | null, absences: Absences) {
    this.#readComponents = readComponents
    this.#absences = absences
  }

  /** Throws if several have the name. */
  one(moment: ObjectMoment, name: string): Object3D | undefined {
    const known = this.#found.get(name)
    if (known && moment.stateOf(known) && (`o${known.id}` === name || hasName(known, name))) return known
    const named = this.all(moment, name)
    if (named.length > 1) throw ambiguousName(name, named.length, (i) => `o${named[i].id}`)
    if (this.#found.size >= MAX_REMEMBERED) this.#found.clear()
    if (named[0]) this.#found.set(name, named[0])
    return named[0]
  }

  all(moment: ObjectMoment, name: string): Object3D[] {
    const objects = moment.objects()
    const named = moment.present ? this.#search(objects, name) : this.#searchOnce(objects, name)
    const key = `object ${name}`
    if (named.length > 0) this.#absences.found(key)
    else this.#absences.missed(key, () => `No object is named ${quote(name)}.${didYouMean(name, namesIn(moment))}`)
    return named
  }

  #searchOnce(objects: Iterable<Object3D>, name: string): Object3D[] {
    const results = this.#searched.get(objects) ?? new Map<string, Object3D[]>()
    this.#searched.set(objects, results)
    if (!results.has(name)) results.set(name, this.#search(objects, name, true))
    return results.get(name)!
  }

  /** An id comes before a name, and an object's own name before that of its row. A recorded object may have left React. */
  #search(objects: Iterable<Object3D>, name: string, recorded = false): Object3D[] {
    if (name === '') return []
    const id = /^#?o\d+$/.test(name) ? Number(name.replace(/\D/g, '')) : -1
    const named: Object3D[] = []
    const others: Object3D[] = []
    for (const object of objects) {
      if (object.id === id) return [object]
      if (givenName(object) === name) named.push(object)
      else if ('__r3f' in object || object.type === name || (recorded && componentOf.has(object))) others.push(object)
    }
    if (named.length > 0) return named
    if (others.some((object) => '__r3f' in object && !componentOf.has(object))) {
      for (const object of others) componentOf.set(object, componentOf.get(object) ?? '')
      for (const [object, component] of this.#readComponents() ?? []) componentOf.set(object, component)
    }
    return others.filter((object) => rowName(object) === name)
  }
}

/** As the tree has it. */
const rowName = (object: Object3D): string => componentOf.get(object) || givenName(object) || object.type

const hasName = (object: Object3D, name: string): boolean => givenName(object) === name || rowName(object) === name

function namesIn(moment: ObjectMoment): string[] {
  const names = new Set<string>()
  for (const object of moment.objects()) {
    names.add(givenName(object))
    names.add(rowName(object))
    if (names.size > MAX_SUGGESTED_FROM) break
  }
  names.delete('')
  return [...names]
}
