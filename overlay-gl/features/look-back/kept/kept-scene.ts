import type { DirectionalLight, Mesh, Object3D } from 'three'
import type { ObjectState } from '../../../../engine/scene-subject/moment.ts'
import { Details, type DetailValues, hasDetails } from './details.ts'
import type { Journal } from './journal.ts'
import { KeptArray } from './patch.ts'
import { KeptPlaces, type Place } from './kept-places.ts'

// Each object has a slot, counted from 1, and each slot a row of words. These are offsets in a row.
/** The parent's slot, `ROOT`, or `NONE` for an object that is not there. */
const PARENT = 0
/** Children are a linked list of slots, so that one which comes or goes changes two words. */
const FIRST_CHILD = 1
const NEXT_SIBLING = 2
const VISIBLE = 3
const LAYERS = 4
const ROW = 5

const NONE = 0
const ROOT = -1
/** A word of the unused first row, which stays `NONE`. */
const NO_LINK = FIRST_CHILD

export interface KeptState extends ObjectState, Place {
  readonly layers: number
}

export function topOf(object: Object3D): Object3D {
  let top = object
  while (top.parent) top = top.parent
  return top
}

/** A scene graph as numbers, whose changes go to a journal. It is read as of the frame that the journal is at. */
export class KeptScene {
  /** It rises whenever an object comes, goes or changes its parent. */
  arrangement = 0
  readonly #journal: Journal
  readonly #rows = new KeptArray(new Int32Array(ROW))
  readonly #places: KeptPlaces
  readonly #slots = new Map<Object3D, number>()
  readonly #objects: (Object3D | undefined)[] = [undefined]
  readonly #details: (Details | undefined)[] = [undefined]
  readonly #freeSlots: number[] = []
  /** The number of the last frame that had each object. */
  readonly #seenIn = new KeptArray(new Int32Array(1))
  /** Objects that are not in the scene, but that it is drawn by. */
  #outside: Object3D[] = []
  #frame = 0
  #drawn = true

  constructor(journal: Journal) {
    this.#journal = journal
    this.#places = new KeptPlaces(journal)
  }

  /**
   * Notes the trees that hold `objects`, and returns their roots. `frame` rises with each call. Unless the scene has just
   * been `drawn`, its matrices may be out of date. Objects that no frame since `oldestFrame` has had are let go.
   */
  record(objects: readonly Object3D[], frame: number, oldestFrame: number, drawn: boolean): Object3D[] {
    const roots: Object3D[] = []
    this.#frame = frame
    this.#drawn = drawn
    this.#outside = [...objects]
    // The list grows as it is walked.
    for (const object of this.#outside) {
      const root = topOf(object)
      const slot = this.#slotOf(root)
      if (this.#seenIn.values[slot] === frame) continue
      roots.push(root)
      this.#visit([root], ROOT, NO_LINK)
    }
    const seenIn = this.#seenIn.values
    for (let slot = 1; slot < this.#objects.length; slot++) if (seenIn[slot] !== frame) this.#miss(slot, oldestFrame)
    return roots
  }

  /** Call when the journal has dropped its newest frames. */
  forgetNewest(): void {
    this.arrangement++
    this.#places.forgetMatrices()
    for (const details of this.#details) details?.forgetVersions()
  }

  has(object: Object3D): boolean {
    return this.#rowOf(object) > 0
  }

  childrenOf(object: Object3D): Object3D[] {
    const cells = this.#rows.values
    const children: Object3D[] = []
    for (let slot = cells[this.#rowOf(object) + FIRST_CHILD]; slot !== NONE; slot = cells[slot * ROW + NEXT_SIBLING])
      children.push(this.#objects[slot]!)
    return children
  }

  /** The roots that are there and their descendants, each parent before its children. */
  objectsUnder(roots: readonly Object3D[]): Object3D[] {
    const cells = this.#rows.values
    const objects: Object3D[] = []
    const add = (slot: number): void => {
      objects.push(this.#objects[slot]!)
      for (let child = cells[slot * ROW + FIRST_CHILD]; child !== NONE; child = cells[child * ROW + NEXT_SIBLING])
        add(child)
    }
    for (const root of roots) if (this.has(root)) add(this.#slots.get(root)!)
    return objects
  }

  stateOf(object: Object3D): KeptState | undefined {
    const row = this.#rowOf(object)
    if (row === 0) return undefined
    const cells = this.#rows.values
    const { position, quaternion, scale, matrix } = this.#places.read(row / ROW)
    return {
      parent: this.#objects[cells[row + PARENT]] ?? null,
      visible: cells[row + VISIBLE] === 1,
      layers: cells[row + LAYERS],
      morphWeights: this.#details[row / ROW]?.lists.morphs,
      position,
      quaternion,
      scale,
      matrix,
    }
  }

  detailsOf(object: Object3D): DetailValues | undefined {
    return this.#details[this.#rowOf(object) / ROW]?.copy()
  }

  /** 0 for an object that is not there. */
  #rowOf(object: Object3D): number {
    const row = (this.#slots.get(object) ?? NONE) * ROW
    return this.#rows.values[row + PARENT] === NONE ? 0 : row
  }

  #slotOf(object: Object3D): number {
    const known = this.#slots.get(object)
    if (known !== undefined) return known
    const slot = this.#freeSlots.pop() ?? this.#objects.length
    this.#slots.set(object, slot)
    this.#objects[slot] = object
    this.#details[slot] = hasDetails(object) ? new Details() : undefined
    this.#rows.reserve((slot + 1) * ROW)
    this.#seenIn.reserve(slot + 1)
    this.#places.open(slot)
    return slot
  }

  /** Notes a list of siblings and all that they hold. `link` is the word that points to the first. */
  #visit(siblings: readonly Object3D[], parent: number, link: number): void {
    const frame = this.#frame
    const drawn = this.#drawn
    const objects = this.#objects
    const details = this.#details
    const places = this.#places
    for (let i = 0; i < siblings.length; i++) {
      const object = siblings[i]
      const expected = this.#rows.values[link]
      const slot = objects[expected] === object ? expected : this.#slotOf(object)
      const seenIn = this.#seenIn.values
      // A game that pushes to `children` itself can list an object twice, which would tie the list in a loop.
      if (seenIn[slot] === frame) continue
      seenIn[slot] = frame
      const cells = this.#rows.values
      const row = slot * ROW
      const visible = object.visible === false ? 0 : 1
      const { children, layers } = object
      if (slot !== expected && link !== NO_LINK) this.#keep(link, slot)
      if (cells[row + PARENT] !== parent) this.#keepParent(row, parent)
      if (cells[row + VISIBLE] !== visible) this.#keep(row + VISIBLE, visible)
      if (cells[row + LAYERS] !== layers.mask) this.#keep(row + LAYERS, layers.mask | 0)
      places.record(object, slot, drawn)
      if (
        details[slot] !== undefined ||
        (object as Mesh).morphTargetInfluences ||
        object.matrixWorldAutoUpdate === false
      )
        this.#recordDetails(object, slot)
      if (children.length > 0 || cells[row + FIRST_CHILD] !== NONE) this.#visit(children, slot, row + FIRST_CHILD)
      link = row + NEXT_SIBLING
    }
    this.#keep(link, NONE)
  }

  #keep(index: number, value: number): void {
    if (this.#rows.values[index] !== value) this.#journal.write(this.#rows, index, value)
  }

  #keepParent(row: number, parent: number): void {
    if (this.#rows.values[row + PARENT] === parent) return
    this.#journal.write(this.#rows, row + PARENT, parent)
    this.arrangement++
  }

  #recordDetails(object: Object3D, slot: number): void {
    this.#details[slot] ??= new Details()
    this.#details[slot].record(object, this.#journal)
    const { isLight, target } = object as DirectionalLight
    if (isLight && target?.isObject3D) this.#outside.push(target)
  }

  #miss(slot: number, oldestFrame: number): void {
    const object = this.#objects[slot]
    if (!object) return
    this.#keepParent(slot * ROW, NONE)
    if (this.#seenIn.values[slot] >= oldestFrame) return
    this.#slots.delete(object)
    this.#objects[slot] = undefined
    this.#details[slot] = undefined
    this.#freeSlots.push(slot)
  }
}
