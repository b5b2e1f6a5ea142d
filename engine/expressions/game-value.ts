import { countText, quote } from '../base/text.ts'
import { ABSENT, fieldNames, GETTER, isMarked, itemsOf, ownField, sizeOf } from './own-fields.ts'
import { type CopyLimits, partialCopies, plainCopy, plainLeaf } from './plain-copy.ts'
import { noSuchField, notKept, View } from './view.ts'

const ANSWER_LIMITS: CopyLimits = { items: 1000, values: 10_000, characters: 10_000 }
const MAX_ITEMS = 1_000_000

/** Gives the view of a three.js object that is met among a game's values. */
export type ObjectViewer = (object: object) => View

/** Makes one of the game's values fit for the interpreter. */
export function gameValue(value: unknown, viewObject: ObjectViewer): unknown {
  if (typeof value !== 'object' || value === null) return plainLeaf(value)
  if (value instanceof Date) return Date.prototype.getTime.call(value)
  return isMarked(value, 'isObject3D') ? viewObject(value) : new GameValue(value, viewObject)
}

function tooLong(length: number): Error {
  return new Error(`a list of ${countText(length)} is too long to go over. The limit is ${countText(MAX_ITEMS)}`)
}

/** An object or a list of the game's, or the copy of one that a recorded frame has kept. */
export class GameValue extends View {
  readonly #value: object
  readonly #viewObject: ObjectViewer

  constructor(value: object, viewObject: ObjectViewer) {
    super()
    this.#value = value
    this.#viewObject = viewObject
  }

  override get identity(): unknown {
    return this.#value
  }

  field(key: string): unknown {
    const value = this.#value
    const partial = partialCopies.get(value)
    const size = sizeOf(value)
    if (size !== undefined && (key === 'length' || key === 'size')) return partial?.length ?? size
    if (size !== undefined && /^\d+$/.test(key)) return this.#item(Number(key), size)
    const field = ownField(value, key)
    if (field === GETTER)
      throw new Error(`${quote(key)} is a getter, and an expression runs none. Name its value with hud.expose`)
    if (field !== ABSENT) return gameValue(field, this.#viewObject)
    throw partial ? notKept(`the field ${quote(key)}`) : noSuchField(key, size === undefined ? fieldNames(value) : [])
  }

  whole(): unknown {
    return plainCopy(this.#value, ANSWER_LIMITS)
  }

  override items(): unknown[] {
    const size = sizeOf(this.#value)
    if (size === undefined) return [this]
    if (partialCopies.has(this.#value)) throw notKept('all of so long a list')
    if (size > MAX_ITEMS) throw tooLong(size)
    return itemsOf(this.#value, size)
  }

  override place(): unknown {
    const value = this.#value
    if (sizeOf(value) !== undefined) {
      const [x, y, z] = itemsOf(value, 3)
      return { x, y, z }
    }
    const position = ownField(value, 'position')
    const point = typeof position === 'object' && position !== null ? position : value
    return { x: ownField(point, 'x'), y: ownField(point, 'y'), z: ownField(point, 'z') }
  }

  #item(index: number, size: number): unknown {
    const list = this.#value
    const partial = partialCopies.get(list)
    // The last item of a partial copy says how many are missing.
    if (partial && index >= size - 1 && index < partial.length!) throw notKept('all of so long a list')
    if (index >= size) return undefined
    const keyed = list instanceof Set || list instanceof Map
    const item = keyed ? itemsOf(list, index + 1)[index] : ownField(list, String(index))
    return item === ABSENT || item === GETTER ? undefined : gameValue(item, this.#viewObject)
  }
}
