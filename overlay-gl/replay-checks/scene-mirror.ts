import type { Camera, LOD, Object3D } from 'three'
import { MAX_NAMES } from '../../console/replay/tape-limits.ts'
import { hashMorphs, hashTransform, mix } from './hashes.ts'
import { type Arrivals, SceneNode } from './scene-node.ts'
import { type Key, keyText, Sketch, type Sums, toResidue } from './sketch.ts'

/** So that a large level leaves room for what comes later. */
const MAX_NAMES_A_FRAME = MAX_NAMES / 2

/** The game's scenes and camera as of the latest frame: a key and a hash for each object, and their sums. */
export class SceneMirror implements Arrivals {
  readonly all = new Sketch()
  /** The paths of the first objects that were seen, by their keys. */
  readonly names = new Map<string, string>()
  count = 0
  readonly #root = new SceneNode(null, null, '', 0)
  /** Stands for a camera that is in none of the scenes. Its hash is 0 while there is no such camera. */
  readonly #looseCamera = new SceneNode(null, null, 'camera', 0)
  /** A scene that is drawn only in some frames keeps its nodes. */
  readonly #scenes = new WeakMap<Object3D, SceneNode>()
  /** What left in the latest frame. */
  readonly #gone: SceneNode[] = []
  readonly #subset = new Sketch()
  #camera: Camera | undefined
  #cameraSeen = false
  #roomForNames = 0

  update(scenes: readonly Object3D[], camera: Camera | undefined): void {
    this.all.clear()
    this.count = 0
    if (this.#gone.length > 0) this.#gone.length = 0
    this.#camera = camera
    this.#cameraSeen = false
    this.#roomForNames = Math.min(MAX_NAMES_A_FRAME, MAX_NAMES - this.names.size)
    this.#visit(this.#root, scenes, true)
    this.#looseCamera.hash = 0
    if (!camera || this.#cameraSeen) return
    let hash = 0
    for (let part: Object3D | null = camera; part; part = part.parent) hash = hashTransform(hash, part)
    this.#add(this.#looseCamera, hash)
  }

  /** The sums over about one object in 2^`level`. `salt` decides which. */
  subset(level: number, salt: number): Sketch {
    this.#subset.clear()
    this.#pick(this.#root, level, salt)
    this.#pick(this.#looseCamera, level, salt)
    return this.#subset
  }

  /**
   * Says which object has this key, and how it differs, given that its hash is `amount` above the recorded one. Null if
   * no object is known to have the key, or if several have.
   */
  describe(key: Key, [amount]: Sums, recordedName: string | undefined): { path: string; how: string } | null {
    const present = [...this.#root.find(key), ...this.#looseCamera.find(key)].filter(({ hash }) => hash > 0)
    if (present.length > 1) return null
    if (present.length === 1) {
      const [node] = present
      return { path: node.path(true), how: node.hash === amount ? 'is extra' : 'differs' }
    }
    const [gone] = [...this.#gone, this.#looseCamera].flatMap((node) => node.find(key))
    const path = recordedName ?? gone?.path(false)
    return path === undefined ? null : { path, how: 'is missing' }
  }

  came(parent: SceneNode, object: Object3D, label: string, number: number): SceneNode {
    const known = parent === this.#root ? this.#scenes.get(object) : undefined
    if (known?.label === label && known.number === number && known.name === object.name) return known
    const node = new SceneNode(parent, object, label, number)
    if (parent === this.#root) this.#scenes.set(object, node)
    if (this.#roomForNames > 0 && !this.names.has(keyText(node))) {
      this.names.set(keyText(node), node.path(false))
      this.#roomForNames--
    }
    return node
  }

  went(node: SceneNode): void {
    this.#gone.push(node)
  }

  #visit(parent: SceneNode, objects: readonly Object3D[], withVisibility: boolean): void {
    if (parent.children.length !== objects.length) parent.follow(objects, this)
    for (let i = 0; i < objects.length; i++) {
      const object = objects[i]
      if (!parent.children[i].standsFor(object)) parent.follow(objects, this)
      const node = parent.children[i]
      const isCamera = object === this.#camera
      if (isCamera) this.#cameraSeen = true
      const flags = (withVisibility && !object.visible ? 1 : 0) | (isCamera ? 2 : 0)
      const hash = hashMorphs(hashTransform(mix(node.a, flags), object), object)
      this.#add(node, node.instances ? mix(hash, node.instances.of(object)) : hash)
      const { children } = object
      if (children.length === 0 && node.children.length === 0) continue
      // The renderer switches the levels of an LOD for whichever camera drew last, which may be the overlay's.
      this.#visit(node, children, !((object as LOD).isLOD && (object as LOD).autoUpdate))
    }
  }

  #add(node: SceneNode, hash: number): void {
    node.hash = toResidue(mix(hash, node.b))
    this.all.add(node.a, node.b, node.hash)
    this.count++
  }

  #pick(node: SceneNode, level: number, salt: number): void {
    if (mix(mix(salt, node.a), node.b) >>> (32 - level) === 0) this.#subset.add(node.a, node.b, node.hash)
    const { children } = node
    for (let i = 0; i < children.length; i++) this.#pick(children[i], level, salt)
  }
}
