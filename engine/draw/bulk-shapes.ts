import { quote } from '../base/text.ts'
import type { ColorInput } from './color.ts'
import { Placement, type Vec3 } from './placement.ts'
import type { Bulk } from './shape-buffer.ts'
import type { Stroke } from './stroke.ts'
import { BOX, SEGMENT, SPHERE } from './unit-wires.ts'

/** One colour for all the shapes of a call, or a 0xRRGGBB for each. */
export type ColorsInput = ColorInput | Uint32Array | Int32Array | readonly number[]

type Numbers = ArrayLike<number>

const at = new Placement()
const ORIGIN = { x: 0, y: 0, z: 0 }

const isList = (value: unknown): value is Numbers => Array.isArray(value) || ArrayBuffer.isView(value)

function checkList(name: string, list: Numbers, each: number, count: number): Numbers {
  if (!isList(list) || typeof (list[0] ?? 0) !== 'number')
    throw new Error(`${name} must be an array of numbers, got ${quote(list)}`)
  if (!(list.length >= each * count))
    throw new Error(`${name} needs ${each * count} numbers, ${each} for each shape, and has ${list.length}`)
  return list
}

/** `sizeNumbers` is how many numbers each shape takes from an array of sizes. */
function readBulk(
  stroke: Stroke,
  positions: Numbers,
  size: Numbers | Vec3 | number,
  sizeNumbers: number,
  color: ColorsInput,
  count = Math.ceil(positions?.length / 3) || 0,
): Bulk {
  if (!Number.isInteger(count) || count < 0) throw new Error(`count must be a whole number, got ${quote(count)}`)
  // Floats or bytes are most likely the r, g and b of a three.js colour attribute.
  if (ArrayBuffer.isView(color) && !color.constructor.name.endsWith('nt32Array'))
    throw new Error('colors takes a 0xRRGGBB for each shape, in a Uint32Array')
  const shared = typeof size === 'number' ? { x: size, y: size, z: size } : size
  const hasSizes = (shared as Vec3 | undefined)?.x === undefined
  return {
    count,
    positions: checkList('positions', positions, 3, count),
    sizes: hasSizes ? checkList('sizes', size as Numbers, sizeNumbers, count) : null,
    size: hasSizes ? ORIGIN : (shared as Vec3),
    colors: isList(color) ? checkList('colors', color, 1, count) : null,
    rgb: isList(color) ? 0 : stroke.rgb(color as ColorInput),
  }
}

/** Starts shape `n` at its position, with the shared size. */
function place({ positions, size }: Bulk, n: number): Placement {
  at.at(ORIGIN).scale(size)
  at.x = positions[n * 3]
  at.y = positions[n * 3 + 1]
  at.z = positions[n * 3 + 2]
  return at
}

function placeBox(bulk: Bulk, n: number): Placement {
  const { sizes } = bulk
  place(bulk, n)
  if (!sizes) return at
  at.scaleX = sizes[n * 3]
  at.scaleY = sizes[n * 3 + 1]
  at.scaleZ = sizes[n * 3 + 2]
  return at
}

const colorOf = ({ colors, rgb }: Bulk, n: number): number => (colors ? colors[n] : rgb)

export function points(stroke: Stroke, positions: Numbers, color: ColorsInput, count?: number): void {
  const bulk = readBulk(stroke, positions, 0, 1, color, count)
  for (let n = 0; n < bulk.count; n++) stroke.put(SEGMENT, place(bulk, n), colorOf(bulk, n), stroke.dotStyle)
}

export function spheres(
  stroke: Stroke,
  centers: Numbers,
  radius: Numbers | number,
  color: ColorsInput,
  count?: number,
): void {
  const bulk = readBulk(stroke, centers, radius, 1, color, count)
  for (let n = 0; n < bulk.count; n++) {
    place(bulk, n)
    if (bulk.sizes) at.uniform(bulk.sizes[n])
    stroke.put(SPHERE, at, colorOf(bulk, n), stroke.lineStyle)
  }
}

export function boxes(
  stroke: Stroke,
  centers: Numbers,
  size: Numbers | Vec3 | number,
  color: ColorsInput,
  count?: number,
): void {
  const bulk = readBulk(stroke, centers, size, 3, color, count)
  // Runs of short records, with a full record for each box that ends a run.
  for (let n = stroke.boxes.putRun(bulk, 0); n < bulk.count; n = stroke.boxes.putRun(bulk, n + 1))
    stroke.put(BOX, placeBox(bulk, n), colorOf(bulk, n), stroke.lineStyle)
}

export function orientedBoxes(
  stroke: Stroke,
  centers: Numbers,
  size: Numbers | Vec3 | number,
  rotations: Numbers,
  color: ColorsInput,
  count?: number,
): void {
  const bulk = readBulk(stroke, centers, size, 3, color, count)
  checkList('rotations', rotations, 4, bulk.count)
  for (let n = 0; n < bulk.count; n++) {
    placeBox(bulk, n)
    at.qx = rotations[n * 4]
    at.qy = rotations[n * 4 + 1]
    at.qz = rotations[n * 4 + 2]
    at.qw = rotations[n * 4 + 3]
    stroke.put(BOX, at, colorOf(bulk, n), stroke.lineStyle)
  }
}
