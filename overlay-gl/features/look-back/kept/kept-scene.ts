import { type DirectionalLight, Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from 'three'
import type { ObjectState } from '../../../../engine/scene-subject/moment.ts'
import { Details, hasDetails } from './details.ts'
import { type Journal, KeptArray } from './journal.ts'

// Each object has a slot, counted from 1, and each slot a row of numbers. These are offsets in a row.
/** The parent's slot, `ROOT`, or `NONE` for an object that is not there. */
const PARENT = 0
/** Children are a linked list of slots, so that one which comes or goes changes two numbers. */
const FIRST_CHILD = 1
const NEXT_SIBLING = 2
const VISIBLE = 3
const LAYERS = 4
/** 1 if `PLACE` is a matrix, since position, quaternion and scale did not give the one that was drawn. */
const IS_MATRIX = 5
/** Position, quaternion and scale, or a matrix. */
const PLACE = 6
const ROW = 22

const NONE = 0
const ROOT = -1

const matrix = new Matrix4()
const position = new Vector3()
const quaternion = new Quaternion()
const scale = new Vector3()

export interface KeptState extends ObjectState {
  readonly layers: number
  /** Set where only the matrix was kept. The position, quaternion and scale are then worked out from it. */
  readonly matrix: ArrayLike<number> | undefined
  readonly details: Details | undefined
}

export function topOf(object: Object3D): Object3D {
  let top = object
  while (top.parent) top = top.parent
  return top
}

function matrixIsComposed(object: Object3D): boolean {
  if ((object as { pivot?: unknown }).pivot) return object.matrixAutoUpdate
  const composed = matrix.compose(object.position, object.quaternion, object.scale).elements
  const { elements } = object.matrix
  for (let i = 0; i < 16; i++) if (composed[i] !== elements[i] && !Object.is(composed[i], elements[i])) return false
  return true
}

/** A scene graph as numbers, whose changes go to a journal. It is read as of the frame that the journal is at. */
export class KeptScene {
  /** It rises whenever an object comes, goes or changes its parent. */
  arrangement = 0
  readonly #journal: Journal
  readonly #rows = new KeptArray(new Float64Array(ROW))
  readonly #slots = new Map<Object3D, number>()
  readonly #objects: (Object3D | undefined)[] = [undefined]
  readonly #details: (Details | undefined)[] = [undefined]
  readonly #freeSlots: number[] = []
  /** The number of the last frame that had each object. */
  readonly #seenIn = new KeptArray(new Uint32Array(1))
  /** Each object's matrix as it was last read. Comparing it is the cheapest way to find what has moved. */
  readonly #matrices = new KeptArray(new Float64Array(16))
  /** Objects that are not in the scene, but that it is drawn by. */
  #outside: Object3D[] = []
  #frame = 0
  #drawn = true

  constructor(journal: Journal) {
    this.#journal = journal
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
      this.#visit(root, slot, ROOT)
    }
    const seenIn = this.#seenIn.values
    for (let slot = 1; slot < this.#objects.length; slot++) if (seenIn[slot] !== frame) this.#miss(slot, oldestFrame)
    return roots
  }

  /** Call when the journal has dropped its newest frames. */
  forgetNewest(): void {
    this.arrangement++
    this.#matrices.values.fill(NaN)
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
    const details = this.#details[row / ROW]
    const at = row + PLACE
    const isMatrix = cells[row + IS_MATRIX] === 1
    if (isMatrix) matrix.fromArray(cells, at).decompose(position, quaternion, scale)
    else {
      position.fromArray(cells, at)
      quaternion.fromArray(cells, at + 3)
      scale.fromArray(cells, at + 7)
    }
    return {
      parent: this.#objects[cells[row + PARENT]] ?? null,
      position: [position.x, position.y, position.z],
      quaternion: [quaternion.x, quaternion.y, quaternion.z, quaternion.w],
      scale: [scale.x, scale.y, scale.z],
      visible: cells[row + VISIBLE] === 1,
      morphWeights: details?.lists.morphs,
      layers: cells[row + LAYERS],
      matrix: isMatrix ? [...matrix.elements] : undefined,
      details,
    }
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
    this.#matrices.reserve((slot + 1) * 16)
    this.#matrices.values[slot * 16] = NaN
    return slot
  }

  #visit(object: Object3D, slot: number, parent: number): void {
    const row = slot * ROW
    this.#seenIn.values[slot] = this.#frame
    this.#keepParent(row, parent)
    this.#keep(row + VISIBLE, object.visible === false ? 0 : 1)
    this.#keep(row + LAYERS, object.layers.mask)
    if (!this.#drawn || this.#moved(object.matrix.elements, slot)) this.#recordPlace(object, slot)
    if (this.#details[slot] || (object as Mesh).morphTargetInfluences || !object.matrixWorldAutoUpdate)
      this.#recordDetails(object, slot)

    const { children } = object
    let link = row + FIRST_CHILD
    for (let i = 0; i < children.length; i++) {
      const child = children[i]
      let childSlot = this.#rows.values[link] | 0
      if (this.#objects[childSlot] !== child) childSlot = this.#slotOf(child)
      // A game that pushes to `children` itself can list an object twice, which would tie the list in a loop.
      if (this.#seenIn.values[childSlot] === this.#frame) continue
      this.#keep(link, childSlot)
      this.#visit(child, childSlot, slot)
      link = childSlot * ROW + NEXT_SIBLING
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

  #moved(elements: readonly number[], slot: number): boolean {
    const last = this.#matrices.values
    const at = slot * 16
    for (let i = 0; i < 16; i++) if (last[at + i] !== elements[i]) return true
    return false
  }

  #recordPlace(object: Object3D, slot: number): void {
    const journal = this.#journal
    const rows = this.#rows
    const last = this.#matrices.values
    const { elements } = object.matrix
    const at = slot * ROW + PLACE
    const isMatrix = (this.#drawn || !object.matrixAutoUpdate) && !matrixIsComposed(object)
    for (let i = 0; i < 16; i++) last[slot * 16 + i] = this.#drawn ? elements[i] : NaN
    this.#keep(slot * ROW + IS_MATRIX, isMatrix ? 1 : 0)
    if (isMatrix) {
      for (let i = 0; i < 16; i++) journal.write(rows, at + i, elements[i])
      return
    }
    const { position: p, quaternion: q, scale: s } = object
    journal.write(rows, at, p.x)
    journal.write(rows, at + 1, p.y)
    journal.write(rows, at + 2, p.z)
    journal.write(rows, at + 3, q.x)
    journal.write(rows, at + 4, q.y)
    journal.write(rows, at + 5, q.z)
    journal.write(rows, at + 6, q.w)
    journal.write(rows, at + 7, s.x)
    journal.write(rows, at + 8, s.y)
    journal.write(rows, at + 9, s.z)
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
