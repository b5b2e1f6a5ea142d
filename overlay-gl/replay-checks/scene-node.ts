// A tree that follows the game's scenes, and gives each object a key that is the same in every run.
import type { Object3D } from 'three'
import { clip, givenName, oneLine } from '../../engine/base/text.ts'
import { hashText, InstanceHash, mix } from './hashes.ts'
import { type Key, toResidue } from './sketch.ts'

const MAX_LABEL = 40
const MAX_PATH = 160

/** Numbers the children that share a label. A newcomer gets the lowest number that is free. */
class Numbering {
  #next = 0
  readonly #free: number[] = []
  #sorted = true

  get used(): number {
    return this.#next - this.#free.length
  }

  take(): number {
    if (!this.#sorted) this.#free.sort((a, b) => b - a)
    this.#sorted = true
    return this.#free.pop() ?? this.#next++
  }

  release(number: number): void {
    this.#free.push(number)
    this.#sorted = false
  }
}

export interface Arrivals {
  /** Gives the node for an object that has just come to `parent`. */
  came(parent: SceneNode, object: Object3D, label: string, number: number): SceneNode
  went(node: SceneNode): void
}

/**
 * The key comes from the parent's key, the label, and a number among the siblings with that label. An object keeps its
 * number while it stays, so one bullet that goes does not change the keys of the others.
 */
export class SceneNode implements Key {
  readonly parent: SceneNode | null
  readonly object: Object3D | null
  /** The object's `name` as it was. One that is renamed gets a new node. */
  readonly name: unknown
  readonly label: string
  readonly number: number
  readonly a: number
  readonly b: number
  readonly instances: InstanceHash | null
  /** Of the object in the latest frame. */
  hash = 0
  children: SceneNode[] = []
  #numberings: Map<string, Numbering> | null = null

  constructor(parent: SceneNode | null, object: Object3D | null, label: string, number: number) {
    this.parent = parent
    this.object = object
    this.name = object?.name
    this.label = label
    this.number = number
    const { a, b } = parent ?? { a: 1, b: 2 }
    this.a = toResidue(hashText(mix(mix(mix(1, a), b), number), label))
    this.b = toResidue(hashText(mix(mix(mix(2, b), number), a), label))
    this.instances = object && InstanceHash.isFor(object) ? new InstanceHash() : null
  }

  standsFor(object: Object3D): boolean {
    return this.object === object && Object.is(this.name, object.name)
  }

  /** Makes `children` stand for `objects`. */
  follow(objects: readonly Object3D[], arrivals: Arrivals): void {
    const { children } = this
    const shorter = Math.min(children.length, objects.length)
    let head = 0
    while (head < shorter && children[head].standsFor(objects[head])) head++
    let tail = 0
    while (head + tail < shorter && children.at(-1 - tail)!.standsFor(objects.at(-1 - tail)!)) tail++
    const between = this.#match(
      children.slice(head, children.length - tail),
      objects.slice(head, objects.length - tail),
      arrivals,
    )
    this.children = children.slice(0, head).concat(between, children.slice(children.length - tail))
  }

  /** The nodes with this key, from this one down. */
  find(key: Key, found: SceneNode[] = []): SceneNode[] {
    if (this.a === key.a && this.b === key.b) found.push(this)
    for (const child of this.children) child.find(key, found)
    return found
  }

  /** Such as `Scene/crates/Mesh[2]`, where the number is its present place among the siblings with that label. */
  path(numbered: boolean): string {
    const path = this.#steps(numbered).join('/')
    return path.length > MAX_PATH ? `…${path.slice(1 - MAX_PATH)}` : path
  }

  #steps(numbered: boolean): string[] {
    const { parent, label } = this
    if (!parent) return label ? [label] : []
    const alike = numbered ? parent.children.filter((sibling) => sibling.label === label) : []
    const place = alike.length > 1 ? `[${alike.indexOf(this)}]` : ''
    return [...parent.#steps(numbered), oneLine(clip(label, MAX_LABEL)) + place]
  }

  #match(nodes: SceneNode[], objects: Object3D[], arrivals: Arrivals): SceneNode[] {
    const byObject = new Map<Object3D | null, SceneNode>()
    for (const node of nodes) byObject.set(node.object, node)
    const kept = objects.map((object) => {
      const node = byObject.get(object)
      if (!node?.standsFor(object)) return null
      byObject.delete(object)
      return node
    })
    this.#numberings ??= new Map()
    const numberings = this.#numberings
    for (const node of byObject.values()) {
      const numbering = numberings.get(node.label)!
      numbering.release(node.number)
      if (numbering.used === 0) numberings.delete(node.label)
      arrivals.went(node)
    }
    return objects.map((object, i) => {
      if (kept[i]) return kept[i]
      const label = givenName(object) || object.type
      if (!numberings.has(label)) numberings.set(label, new Numbering())
      return arrivals.came(this, object, label, numberings.get(label)!.take())
    })
  }
}
