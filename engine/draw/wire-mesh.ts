import { type BufferGeometry, type InstancedMesh, Matrix4, type Mesh, Vector3 } from 'three'
import { countText } from '../base/text.ts'
import type { ColorInput } from './color.ts'
import { geometryBounds, isReadable } from '../bounds/geometry-bounds.ts'
import { type EndOf, putSegments } from './path-shapes.ts'
import type { Stroke } from './stroke.ts'
import { eachEdge } from './triangle-edges.ts'
import { bounds } from './volume-shapes.ts'
import { upcomingWorldMatrix } from '../bounds/world-matrix.ts'

const MAX_WIRE_TRIANGLES = 20_000

const cache = new WeakMap<BufferGeometry, { index: unknown; key: string; ends: Uint32Array }>()
const world = new Matrix4()
const instance = new Matrix4()
const vertex = new Vector3()
let posed = new Float64Array(0)

function drawnRange({ index, attributes, drawRange }: BufferGeometry): [first: number, end: number] {
  return [drawRange.start, Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count)]
}

/** The two vertices of each edge, once. */
function edgesOf(geometry: BufferGeometry): Uint32Array {
  const { index } = geometry
  const [first, end] = drawnRange(geometry)
  const key = `${index?.version} ${index?.count} ${first} ${end}`
  const known = cache.get(geometry)
  if (known?.key === key && known.index === index) return known.ends
  const indices = Array.from(
    { length: 3 * Math.floor((end - first) / 3) },
    (_, i) => index?.getX(first + i) ?? first + i,
  )
  const ends: number[] = []
  eachEdge(indices, (a, b) => ends.push(a, b))
  cache.set(geometry, { index, key, ends: Uint32Array.from(ends) })
  return cache.get(geometry)!.ends
}

function boundsInstead(stroke: Stroke, source: Mesh | BufferGeometry, color: ColorInput, what: string): void {
  stroke.store.problem = `draw.wireMesh: ${what} is drawn as its bounds`
  const boxed = 'isMesh' in source ? source : geometryBounds(source)?.box
  if (boxed) bounds(stroke, boxed, color)
}

export function wireMesh(stroke: Stroke, source: Mesh | BufferGeometry, color: ColorInput): void {
  const mesh = 'isMesh' in source ? source : null
  const geometry = mesh?.geometry ?? (source as BufferGeometry)
  const instanced = 'isInstancedMesh' in source ? (source as InstancedMesh) : null
  const { position } = geometry.attributes
  // An instanced geometry, as of a wide line or a text, is a template that only its shader can place.
  if (
    'isInstancedBufferGeometry' in geometry ||
    !isReadable(position) ||
    (geometry.index && !isReadable(geometry.index))
  ) {
    boundsInstead(stroke, source, color, 'an instanced geometry, or one whose arrays were freed,')
    return
  }
  const [first, end] = drawnRange(geometry)
  const triangles = ((end - first) / 3) * (instanced?.count ?? 1)
  if (triangles > MAX_WIRE_TRIANGLES || 'isBatchedMesh' in source) {
    boundsInstead(stroke, source, color, `a batched mesh, or one over ${countText(MAX_WIRE_TRIANGLES)} triangles,`)
    return
  }

  const ends = edgesOf(geometry)
  if (posed.length < ends.length * 3) posed = new Float64Array(ends.length * 3)
  for (let i = 0; i < ends.length; i++) {
    if (mesh) mesh.getVertexPosition(ends[i], vertex)
    else vertex.fromBufferAttribute(geometry.attributes.position, ends[i])
    vertex.toArray(posed, i * 3)
  }
  const endOf: EndOf = (out, i, which) => out.fromArray(posed, (2 * i + which) * 3)
  const matrix = mesh ? upcomingWorldMatrix(mesh, world) : stroke.matrix
  if (!instanced) {
    putSegments(stroke, ends.length / 2, endOf, matrix, color)
    return
  }
  for (let i = 0; i < instanced.count; i++) {
    instanced.getMatrixAt(i, instance)
    putSegments(stroke, ends.length / 2, endOf, instance.premultiply(world), color)
  }
}
