// Reads a game's values by their property descriptors, so that none of its getters or methods run.

export const ABSENT = Symbol('absent')
export const GETTER = Symbol('getter')

/** three keeps each of these behind a getter, in a field of the same name after an underscore. */
const BACKED_FIELDS: Readonly<Record<string, readonly string[]>> = {
  isEuler: ['x', 'y', 'z', 'order'],
  isQuaternion: ['x', 'y', 'z', 'w'],
  isMaterial: ['alphaTest', 'anisotropy', 'clearcoat', 'dispersion', 'iridescence', 'sheen', 'transmission'],
}

const TYPED_ARRAY = Object.getPrototypeOf(Uint8Array.prototype) as object
const MAX_PROTOTYPES = 32

function descriptorOf(object: object, key: string): PropertyDescriptor | undefined {
  let holder: object | null = object
  for (let i = 0; holder && holder !== Object.prototype && i < MAX_PROTOTYPES; i++) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, key)
    if (descriptor) return descriptor
    holder = Object.getPrototypeOf(holder) as object | null
  }
  return undefined
}

/** Whether it has one of three's marks, such as `isObject3D`. Some are on the prototype. */
export const isMarked = (object: object, mark: string): boolean => descriptorOf(object, mark)?.value === true

export function backedFields(object: object): readonly string[] {
  const mark = Object.keys(BACKED_FIELDS).find((each) => isMarked(object, each))
  return mark ? BACKED_FIELDS[mark] : []
}

/** The value of a field, or `GETTER`, or `ABSENT`. Nothing of a prototype is ever given out. */
export function ownField(object: object, key: string): unknown {
  const own = Object.getOwnPropertyDescriptor(object, key)
  if (own && 'value' in own) return own.value
  const backing = Object.getOwnPropertyDescriptor(object, `_${key}`)
  if (backing && backedFields(object).includes(key)) return backing.value
  return descriptorOf(object, key)?.get ? GETTER : ABSENT
}

/** The names of the fields that are worth listing. */
export function fieldNames(object: object, mayBeBacked = backedFields(object)): string[] {
  const backed = mayBeBacked.filter((key) => Object.hasOwn(object, `_${key}`))
  const keys = Object.keys(object)
  if (backed.length === 0) return keys
  return [...backed, ...keys.filter((key) => !/^(_|is[A-Z])/.test(key))]
}

const builtInGetter = (prototype: object, key: string, object: object): number =>
  Reflect.get(prototype, key, object) as number

/** How many items an array, a typed array, a Set or a Map has. Undefined for anything else. */
export function sizeOf(object: object): number | undefined {
  if (Array.isArray(object)) return ownField(object, 'length') as number
  try {
    if (ArrayBuffer.isView(object)) return builtInGetter(TYPED_ARRAY, 'length', object)
    if (object instanceof Set) return builtInGetter(Set.prototype, 'size', object)
    if (object instanceof Map) return builtInGetter(Map.prototype, 'size', object)
  } catch {
    // A DataView, or a Proxy around a collection, is read as any other object.
  }
  return undefined
}

/** The first items of something that has a size. A Map's are pairs. */
export function itemsOf(list: object, most: number): unknown[] {
  const count = Math.min(sizeOf(list)!, most)
  if (list instanceof Set || list instanceof Map) {
    const items = list instanceof Set ? Set.prototype.values.call(list) : Map.prototype.entries.call(list)
    return Array.from({ length: count }, () => items.next().value as unknown)
  }
  const items: unknown[] = []
  for (let i = 0; i < count; i++) items.push(Object.getOwnPropertyDescriptor(list, i)?.value)
  return items
}
