import type { Object3D } from 'three'
import { givenName } from '../base/text.ts'
import { realNow } from '../time/real-time.ts'

/** After reading React's tree, a panel waits this many times as long as that took before it has it read again. */
const REST_FACTOR = 50

/** The component that made each object, or '' where it is not the outermost object of one. */
export type ComponentNames = ReadonlyMap<Object3D, string>

/** Names objects after the component that made them under react-three-fiber, and otherwise by their own name. */
export class ObjectNames {
  readonly #read: () => ComponentNames | null
  #components = new WeakMap<Object3D, string>()
  #readable = true
  #nextReadMs = -Infinity

  constructor(read: () => ComponentNames | null) {
    this.#read = read
  }

  expire(): void {
    this.#components = new WeakMap()
    this.#readable = true
    this.#nextReadMs = -Infinity
  }

  /** '' for an object that has no name. */
  of(object: Object3D): string {
    const component = '__r3f' in object ? this.#componentOf(object) : ''
    return component || givenName(object)
  }

  /** React's tree is read only when an object is new. */
  #componentOf(object: Object3D): string {
    const known = this.#components.get(object)
    if (known !== undefined || !this.#readable) return known ?? ''
    const startMs = realNow()
    if (startMs < this.#nextReadMs) return ''
    const names = this.#read()
    this.#readable = names !== null
    this.#components.set(object, '')
    for (const [named, name] of names ?? []) this.#components.set(named, name)
    this.#nextReadMs = startMs + REST_FACTOR * (realNow() - startMs)
    return this.#components.get(object)!
  }
}
