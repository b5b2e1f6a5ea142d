import { Quaternion, Vector3 } from 'three'
import type { Vec3 } from '../draw/placement.ts'
import { eachEdge, eachSide } from '../draw/triangle-edges.ts'
import type { WireBuilder, WireVertex } from '../draw/wire.ts'
import type { PhysicsShape } from './physics-source.ts'

const PLANE_REACH = 20

type Numbers = ArrayLike<number>

const vertexAt = (vertices: Numbers, i: number): WireVertex => [
  vertices[3 * i],
  vertices[3 * i + 1],
  vertices[3 * i + 2],
]
export const tuple = ({ x, y, z }: Vec3): WireVertex => [x, y, z]

/**
 * Indices in which vertices at the same place are the same vertex, so that triangles share their edges. A triangle with
 * two corners in one place is left out.
 */
export function weld(vertices: Numbers, indices: Numbers | undefined): Uint32Array {
  const firstAt = new Map<string, number>()
  const first = Uint32Array.from({ length: vertices.length / 3 }, (_, i) => {
    const key = vertexAt(vertices, i).join()
    if (!firstAt.has(key)) firstAt.set(key, i)
    return firstAt.get(key)!
  })
  const welded = indices ? Uint32Array.from(indices, (i) => first[i]) : first
  return welded.filter((_, i) => {
    const t = i - (i % 3)
    return welded[t] !== welded[t + 1] && welded[t + 1] !== welded[t + 2] && welded[t + 2] !== welded[t]
  })
}

/** Every edge of a triangle mesh, once. */
export function addTriangles(wire: WireBuilder, vertices: Numbers, indices: Numbers): void {
  eachEdge(indices, (a, b) => wire.edge(vertexAt(vertices, a), vertexAt(vertices, b)))
}

/**
 * The creases of a convex solid, without the diagonals of its flat faces. With a `border`, each face is pushed out by
 * it and joined to the next by arcs, which is the outline of Rapier's round shapes.
 */
export function addConvex(wire: WireBuilder, vertices: Numbers, indices: Numbers, border: number): void {
  const firstNormals = new Map<number, Vector3>()
  /** Edges with a face on one side only, where the surface is not closed. */
  const open = new Map<number, [Vector3, Vector3]>()
  const point = (i: number): Vector3 => new Vector3().fromArray(vertices, 3 * i)
  eachSide(indices, (key, i, j, k) => {
    const a = point(i)
    const b = point(j)
    const along = b.clone().sub(a).normalize()
    const normal = along.clone().cross(point(k).sub(a)).normalize()
    const other = firstNormals.get(key)
    if (!other) {
      firstNormals.set(key, normal)
      open.set(key, [a, b])
      return
    }
    open.delete(key)
    const turns = normal.angleTo(other) / (2 * Math.PI)
    if (turns < 1e-4) return
    if (border === 0) {
      wire.edge(tuple(a), tuple(b))
      return
    }

    const outward = along.clone().cross(normal)
    const pushed = (end: Vector3, cos: number, sin: number): WireVertex =>
      tuple(
        end
          .clone()
          .addScaledVector(normal, cos * border)
          .addScaledVector(outward, sin * border),
      )
    for (const angle of [0, turns * 2 * Math.PI]) {
      wire.edge(pushed(a, Math.cos(angle), Math.sin(angle)), pushed(b, Math.cos(angle), Math.sin(angle)))
    }
    for (const end of [a, b]) wire.arc((cos, sin) => pushed(end, cos, sin), 0, turns)
  })
  for (const [a, b] of open.values()) wire.edge(tuple(a), tuple(b))
}

export function addHeightfield(wire: WireBuilder, field: Extract<PhysicsShape, { type: 'heightfield' }>): void {
  const { heights, rows, columns, width, depth } = field
  const at = (row: number, column: number): WireVertex => [
    (column / (columns - 1) - 0.5) * width,
    heights[row * columns + column],
    (row / (rows - 1) - 0.5) * depth,
  ]
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (row + 1 < rows) wire.edge(at(row, column), at(row + 1, column))
      if (column + 1 < columns) wire.edge(at(row, column), at(row, column + 1))
      if (row + 1 < rows && column + 1 < columns) wire.edge(at(row + 1, column), at(row, column + 1))
    }
  }
}

/** An endless plane is shown as a patch of grid with its normal. */
export function addPlane(wire: WireBuilder, normal: Vec3): void {
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3().copy(normal).normalize())
  const at = (x: number, y: number, z: number): WireVertex => tuple(new Vector3(x, y, z).applyQuaternion(turn))
  for (let i = -PLANE_REACH; i <= PLANE_REACH; i += 4) {
    wire.edge(at(i, 0, -PLANE_REACH), at(i, 0, PLANE_REACH))
    wire.edge(at(-PLANE_REACH, 0, i), at(PLANE_REACH, 0, i))
  }
  wire.edge(at(0, 0, 0), at(0, 1, 0))
}

export function addPolyline(wire: WireBuilder, vertices: Numbers, indices: Numbers | undefined): void {
  if (!indices?.length || vertices.length === 0) {
    wire.path(Array.from({ length: vertices.length / 3 }, (_, i) => vertexAt(vertices, i)))
    return
  }
  for (let i = 0; i < indices.length; i += 2)
    wire.edge(vertexAt(vertices, indices[i]), vertexAt(vertices, indices[i + 1]))
}

/** The least and greatest corner of the box around some points. */
export function cornersOf(points: Numbers): [WireVertex, WireVertex] {
  const least: [number, number, number] = [Infinity, Infinity, Infinity]
  const most: [number, number, number] = [-Infinity, -Infinity, -Infinity]
  for (let i = 0; i < points.length; i++) {
    least[i % 3] = Math.min(least[i % 3], points[i])
    most[i % 3] = Math.max(most[i % 3], points[i])
  }
  return [least, most]
}
