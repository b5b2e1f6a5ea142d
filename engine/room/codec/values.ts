// Any value that a trait can hold, as JSON. What JSON lacks is an array that starts with a tag, and so is an array.
import { isHandle } from '../../base/copy-value.ts'

const MAX_DEPTH = 200
const MAX_BIGINT_DIGITS = 4096

const NUMBER_ARRAYS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
}
const TYPED_ARRAYS = Object.entries({ ...NUMBER_ARRAYS, BigInt64Array, BigUint64Array })

function numberTree(value: number): unknown {
  if (Object.is(value, -0)) return ['number', '-0']
  return Number.isFinite(value) ? value : ['number', String(value)]
}

function objectTree(value: object, inner: (item: unknown) => unknown): unknown {
  if (Array.isArray(value)) return ['list', ...Array.from(value, inner)]
  if (value instanceof Set) return ['set', ...Array.from(value, inner)]
  if (value instanceof Map) return ['map', ...[...value].flat().map(inner)]
  if (value instanceof Date) return ['date', inner(value.getTime())]
  if (value instanceof ArrayBuffer) return ['buffer', ...new Uint8Array(value)]
  const typed = TYPED_ARRAYS.find(([, type]) => value instanceof type)
  if (typed) return [typed[0], ...Array.from(value as Iterable<unknown>, inner)]
  if (isHandle(value, Object.getPrototypeOf(value)))
    throw new TypeError(`a ${value.constructor?.name ?? 'object'}, which cannot be copied`)
  const fields = Object.entries(value).filter(([, field]) => typeof field !== 'function')
  return Object.fromEntries(fields.map(([key, field]) => [key, inner(field)]))
}

/** `around` has the objects that the value is inside of. */
function treeOf(value: unknown, around: object[]): unknown {
  if (value === undefined || typeof value === 'function') return ['undefined']
  if (typeof value === 'number') return numberTree(value)
  if (typeof value === 'symbol') return ['symbol', value.description ?? '']
  if (typeof value === 'bigint') {
    const digits = String(value)
    if (digits.length > MAX_BIGINT_DIGITS) throw new RangeError(`a bigint of over ${MAX_BIGINT_DIGITS} digits`)
    return ['bigint', digits]
  }
  if (typeof value !== 'object' || value === null) return value
  if (around.includes(value)) return ['cycle', around.indexOf(value)]
  if (around.length >= MAX_DEPTH) throw new RangeError(`data that is over ${MAX_DEPTH} levels deep`)
  around.push(value)
  const tree = objectTree(value, (item) => treeOf(item, around))
  around.pop()
  return tree
}

/** Leaves out functions, as a dump does. For what cannot be sent, it throws an error whose message names that. */
export const valueToText = (value: unknown): string => JSON.stringify(treeOf(value, []))

const malformed = (): Error => new TypeError('a value is malformed')

class ValueReader {
  readonly #around: object[] = []
  readonly #strict: boolean

  constructor(strict: boolean) {
    this.#strict = strict
  }

  read(tree: unknown): unknown {
    if (typeof tree !== 'object' || tree === null) return tree
    if (!Array.isArray(tree)) return this.#inside({}, (object) => this.#fillObject(object, tree))
    const [tag, ...items] = tree as unknown[]
    const [first] = items
    if (tag === 'list')
      return this.#inside<unknown[]>([], (list) => items.forEach((item) => list.push(this.read(item))))
    if (tag === 'set') return this.#inside(new Set(), (set) => items.forEach((item) => set.add(this.read(item))))
    if (tag === 'map') return this.#inside(new Map(), (map) => this.#fillMap(map, items))
    if (tag === 'undefined') return undefined
    if (tag === 'number' && typeof first === 'string') return Number(first)
    if (tag === 'bigint' && typeof first === 'string' && first.length <= MAX_BIGINT_DIGITS) return BigInt(first)
    if (tag === 'date') return new Date(this.#readNumber(first) as number)
    if (tag === 'buffer') return Uint8Array.from(items, (item) => this.#readNumber(item) as number).buffer
    if (tag === 'symbol' && typeof first === 'string' && !this.#strict) return Symbol(first)
    if (tag === 'cycle' && typeof first === 'number' && first in this.#around && !this.#strict)
      return this.#around[first]
    const type = TYPED_ARRAYS.find(([name]) => name === tag)?.[1]
    if (!type) throw malformed()
    return new (type as Float64ArrayConstructor)(items.map((item) => this.#readNumber(item) as number))
  }

  #readNumber(tree: unknown): number | bigint {
    const isNumber = typeof tree === 'number' || (Array.isArray(tree) && (tree[0] === 'number' || tree[0] === 'bigint'))
    if (!isNumber) throw malformed()
    return this.read(tree) as number | bigint
  }

  #inside<T extends object>(container: T, fill: (container: T) => void): T {
    if (this.#around.length >= MAX_DEPTH) throw new RangeError(`a value is over ${MAX_DEPTH} levels deep`)
    this.#around.push(container)
    fill(container)
    this.#around.pop()
    return container
  }

  #fillMap(map: Map<unknown, unknown>, items: unknown[]): void {
    if (items.length % 2 !== 0) throw malformed()
    for (let i = 0; i < items.length; i += 2) map.set(this.read(items[i]), this.read(items[i + 1]))
  }

  #fillObject(object: object, tree: object): void {
    for (const [key, field] of Object.entries(tree)) {
      if (key === '__proto__' && this.#strict) throw new TypeError('a key is "__proto__"')
      // Unlike an assignment, this makes an ordinary field of "__proto__".
      Object.defineProperty(object, key, {
        value: this.read(field),
        enumerable: true,
        writable: true,
        configurable: true,
      })
    }
  }
}

/** Throws for malformed text. With `strict`, also for a cycle, a symbol and the key `__proto__`. */
export const valueFromText = (text: string, strict = false): unknown => new ValueReader(strict).read(JSON.parse(text))
