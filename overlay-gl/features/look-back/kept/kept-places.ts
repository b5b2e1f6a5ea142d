import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three'
import type { ObjectState } from '../../../../engine/scene-subject/moment.ts'
import type { Journal } from './journal.ts'
import { KeptArray } from './patch.ts'

// Offsets in an object's row of numbers.
/** 1 if the row has a matrix, since position, quaternion and scale did not give the one that was drawn. */
const IS_MATRIX = 0
const MATRIX = 1
const POSITION = 1
const QUATERNION = 4
const SCALE = 8
const ROW = 17
/** The last row of a matrix changes only with the others, so it is not compared. */
const COMPARED = 12

const matrix = new Matrix4()
const position = new Vector3()
const quaternion = new Quaternion()
const scale = new Vector3()

export interface Place extends Pick<ObjectState, 'position' | 'quaternion' | 'scale'> {
  /** Set where only the matrix was kept. The position, quaternion and scale are then worked out from it. */
  readonly matrix: readonly number[] | undefined
}

function matrixIsComposed(object: Object3D): boolean {
  if ((object as { pivot?: unknown }).pivot) return object.matrixAutoUpdate
  const composed = matrix.compose(object.position, object.quaternion, object.scale).elements
  const { elements } = object.matrix
  for (let i = 0; i < 16; i++) if (composed[i] !== elements[i] && !Object.is(composed[i], elements[i])) return false
  return true
}

/** Each object's place in its parent, by the object's slot. */
export class KeptPlaces {
  readonly #journal: Journal
  readonly #rows = new KeptArray(new Float64Array(0))
  /** Each object's matrix as it was last read. Comparing it is the cheapest way to find what has moved. */
  readonly #matrices = new KeptArray(new Float64Array(0))
  readonly #numbers = new Float64Array(ROW)

  constructor(journal: Journal) {
    this.#journal = journal
  }

  /** Call when a slot is given to an object. */
  open(slot: number): void {
    this.#rows.reserve((slot + 1) * ROW)
    this.#matrices.reserve((slot + 1) * COMPARED)
    this.#matrices.values[slot * COMPARED] = NaN
  }

  /** Has every object read in full in the next frame. */
  forgetMatrices(): void {
    this.#matrices.values.fill(NaN)
  }

  /** Unless the object has just been `drawn`, its matrix may be out of date. */
  record(object: Object3D, slot: number, drawn: boolean): void {
    const last = this.#matrices.values
    const e = object.matrix.elements
    const at = slot * COMPARED
    // A loop takes longer.
    // prettier-ignore
    const still =
      e[0] === last[at] && e[1] === last[at + 1] && e[2] === last[at + 2] &&
      e[4] === last[at + 3] && e[5] === last[at + 4] && e[6] === last[at + 5] &&
      e[8] === last[at + 6] && e[9] === last[at + 7] && e[10] === last[at + 8] &&
      e[12] === last[at + 9] && e[13] === last[at + 10] && e[14] === last[at + 11]
    if (!still || !drawn) this.#write(object, slot, drawn)
  }

  read(slot: number): Place {
    const cells = this.#rows.values
    const row = slot * ROW
    const isMatrix = cells[row + IS_MATRIX] === 1
    if (isMatrix) matrix.fromArray(cells, row + MATRIX).decompose(position, quaternion, scale)
    else {
      position.fromArray(cells, row + POSITION)
      quaternion.fromArray(cells, row + QUATERNION)
      scale.fromArray(cells, row + SCALE)
    }
    return {
      position: [position.x, position.y, position.z],
      quaternion: [quaternion.x, quaternion.y, quaternion.z, quaternion.w],
      scale: [scale.x, scale.y, scale.z],
      matrix: isMatrix ? [...matrix.elements] : undefined,
    }
  }

  #write(object: Object3D, slot: number, drawn: boolean): void {
    const last = this.#matrices.values
    const numbers = this.#numbers
    const { elements } = object.matrix
    const isMatrix = (drawn || !object.matrixAutoUpdate) && !matrixIsComposed(object)
    for (let column = 0; column < 4; column++)
      for (let i = 0; i < 3; i++) last[slot * COMPARED + 3 * column + i] = elements[4 * column + i]
    if (!drawn) last[slot * COMPARED] = NaN
    numbers[IS_MATRIX] = isMatrix ? 1 : 0
    if (isMatrix) object.matrix.toArray(numbers, MATRIX)
    else {
      object.position.toArray(numbers, POSITION)
      object.quaternion.toArray(numbers, QUATERNION)
      object.scale.toArray(numbers, SCALE)
    }
    this.#journal.writeAll(this.#rows, slot * ROW, numbers, isMatrix ? ROW : SCALE + 3)
  }
}
