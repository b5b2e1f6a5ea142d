// three caches bounding boxes on the game's objects, where they go stale and affect its raycasts. So ours are cached
// here.
import {
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  type InterleavedBuffer,
  type InterleavedBufferAttribute,
  Vector3,
} from 'three'

export type Attribute = BufferAttribute | InterleavedBufferAttribute

/** Stretches of an array, each from its first element to before its end. */
export type Ranges = readonly (readonly [first: number, end: number])[]

/** What is known of the drawn part of a geometry, in its own space. */
export interface GeometryBounds {
  readonly box: Box3
  /** What is drawn: elements of the index if there is one, or else vertices. For a wide line, segments. */
  readonly ranges: Ranges
  /** The vertices that those use, and how many they are. */
  readonly vertices: Ranges
  readonly count: number
  /** The version of the positions that `box` was measured from. */
  readonly version: number
  /** What has been measured of other attributes over the same vertices. */
  readonly derived: WeakMap<Attribute, { version: number; boxes: Box3[] }>
}

interface Measured {
  readonly position: Attribute
  readonly index: Attribute | null
  readonly indexVersion: number
  readonly first: number
  readonly end: number
  readonly ranges: Ranges
  /** The whole draw range, and parts of it by their ranges. */
  whole?: GeometryBounds
  parts?: Map<string, GeometryBounds>
}

/** A game that changes a geometry's groups on every frame would otherwise fill the cache. */
const MAX_PARTS = 4096

const cache = new WeakMap<BufferGeometry, Measured>()
const vertex = new Vector3()
const other = new Vector3()

/** Interleaved attributes share the one buffer of their data. */
export const storeOf = (attribute: Attribute): BufferAttribute | InterleavedBuffer =>
  'data' in attribute ? attribute.data : attribute

export const versionOf = (attribute: Attribute): number => storeOf(attribute).version

/** False for an attribute whose array was freed after upload, or that only the GPU ever had. */
export const isReadable = (attribute: Attribute | null | undefined): attribute is Attribute =>
  Boolean(attribute?.array?.length)

/** A wide line's `position` is one segment's template. Its points are in `instanceStart` and `instanceEnd`. */
export const pointsOf = ({ attributes }: BufferGeometry): Attribute | undefined =>
  attributes.instanceEnd ? attributes.instanceStart : attributes.position

/** Reads a vertex, with z = 0 if the attribute has only x and y. */
export function readVertex(attribute: Attribute, i: number, out: Vector3): Vector3 {
  return out.set(attribute.getX(i), attribute.getY(i), attribute.itemSize > 2 ? attribute.getZ(i) : 0)
}

export function addFinite(box: Box3, point: Vector3): void {
  if (Number.isFinite(point.x + point.y + point.z)) box.expandByPoint(point)
}

export function eachIn(ranges: Ranges, visit: (i: number) => void): void {
  for (const [first, end] of ranges) for (let i = first; i < end; i++) visit(i)
}

/** This runs over millions of vertices, so it reads the array itself. */
function addStored(box: Box3, attribute: Attribute, first: number, end: number): void {
  const { array } = attribute
  const stride = 'data' in attribute ? attribute.data.stride : attribute.itemSize
  const offset = 'data' in attribute ? attribute.offset : 0
  const { min, max } = box
  for (let at = first * stride + offset; at < end * stride; at += stride) {
    const x = array[at]
    const y = array[at + 1]
    const z = array[at + 2]
    if (!Number.isFinite(x + y + z)) continue
    if (x < min.x) min.x = x
    if (x > max.x) max.x = x
    if (y < min.y) min.y = y
    if (y > max.y) max.y = y
    if (z < min.z) min.z = z
    if (z > max.z) max.z = z
  }
}

function addVertices(box: Box3, attribute: Attribute, vertices: Ranges): void {
  if (attribute.array instanceof Float32Array && attribute.itemSize > 2) {
    for (const [first, end] of vertices) addStored(box, attribute, first, end)
  } else eachIn(vertices, (i) => addFinite(box, readVertex(attribute, i, vertex)))
}

/** The stretches of 1s in an array that ends in a 0. */
function runsOf(used: Uint8Array): Ranges {
  const runs: [number, number][] = []
  for (let first = used.indexOf(1); first >= 0; first = used.indexOf(1, runs.at(-1)![1])) {
    runs.push([first, used.indexOf(0, first)])
  }
  return runs
}

function indexedVertices({ array }: Attribute, ranges: Ranges, count: number): Ranges {
  const used = new Uint8Array(count + 1)
  for (const [first, end] of ranges) for (let i = first; i < end; i++) used[array[i]] = 1
  used[count] = 0
  return runsOf(used)
}

/** A wide line's segment of no length draws nothing. drei's `Segments` keeps its unused ones so. */
function segmentsWithLength(starts: Attribute, ends: Attribute, ranges: Ranges): Ranges {
  const used = new Uint8Array(starts.count + 1)
  eachIn(ranges, (i) => {
    if (!readVertex(starts, i, vertex).equals(readVertex(ends, i, other))) used[i] = 1
  })
  return runsOf(used)
}

/** Gives `last` again if no vertex has moved since. Otherwise it saves going through the index. */
function measure(
  geometry: BufferGeometry,
  { position, index }: Measured,
  ranges: Ranges,
  last?: GeometryBounds,
): GeometryBounds {
  const version = versionOf(position)
  if (last?.version === version) return last
  const { instanceEnd } = geometry.attributes
  const box = new Box3()
  let vertices = ranges
  if (index && last) vertices = last.vertices
  else if (index) vertices = isReadable(index) ? indexedVertices(index, ranges, position.count) : [[0, position.count]]
  if (isReadable(position)) {
    if (instanceEnd) {
      vertices = segmentsWithLength(position, instanceEnd, ranges)
      addVertices(box, instanceEnd, vertices)
    }
    addVertices(box, position, vertices)
  } else if (geometry.boundingBox) box.copy(geometry.boundingBox)
  else geometry.boundingSphere?.getBoundingBox(box)
  const count = vertices.reduce((sum, [first, end]) => sum + end - first, 0)
  return { box, ranges, vertices, count, version, derived: new WeakMap() }
}

/**
 * The bounds of what a geometry draws, measured again when its vertices or its draw range change. With `groups`, of
 * what those draw. Null if that is nothing.
 */
export function geometryBounds(
  geometry: BufferGeometry,
  groups?: readonly { start: number; count: number }[],
): GeometryBounds | null {
  const position = pointsOf(geometry)
  if (!position) return null
  const { drawRange, instanceCount = Infinity } = geometry as BufferGeometry & { instanceCount?: number }
  const wide = position !== geometry.attributes.position
  const index = wide ? null : geometry.index
  const first = wide ? 0 : Math.max(drawRange.start, 0)
  const end = Math.min((index ?? position).count, wide ? instanceCount : drawRange.start + drawRange.count)
  if (!(end > first) || instanceCount === 0) return null

  const indexVersion = index?.version ?? 0
  let known = cache.get(geometry)
  if (
    known?.position !== position ||
    known.index !== index ||
    known.indexVersion !== indexVersion ||
    known.first !== first ||
    known.end !== end
  ) {
    known = { position, index, indexVersion, first, end, ranges: [[first, end]] }
    cache.set(geometry, known)
  }
  if (!groups) {
    known.whole = measure(geometry, known, known.ranges, known.whole)
    return known.whole
  }

  const ranges = groups
    .map(({ start, count }) => [Math.max(first, start), Math.min(end, start + count)] as const)
    .filter(([from, to]) => to > from)
  if (ranges.length === 0) return null
  if (!known.parts || known.parts.size > MAX_PARTS) known.parts = new Map()
  const key = ranges.join()
  const part = measure(geometry, known, ranges, known.parts.get(key))
  known.parts.set(key, part)
  return part
}

/** Boxes that `add` fills from each drawn vertex. They are kept until the geometry or `attribute` changes. */
export function derivedBoxes(
  bounds: GeometryBounds,
  attribute: Attribute,
  add: (boxes: Box3[], vertex: number) => void,
): Box3[] {
  let known = bounds.derived.get(attribute)
  if (known?.version !== versionOf(attribute)) {
    const boxes = [new Box3()]
    eachIn(bounds.vertices, (i) => add(boxes, i))
    known = { version: versionOf(attribute), boxes }
    bounds.derived.set(attribute, known)
  }
  return known.boxes
}
