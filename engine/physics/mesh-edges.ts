import { Vector3 } from 'three'
import { eachEdge, eachSide } from '../draw/triangle-edges.ts'
import type { WireBuilder, WireVertex } from '../draw/wire.ts'

type Numbers = ArrayLike<number>

const vertexAt = (vertices: Numbers, i: number): WireVertex => [
  vertices[3 * i],
  vertices[3 * i + 1],
  vertices[3 * i + 2],
]
const tuple = (v: Vector3): WireVertex => [v.x, v.y, v.z]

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
  const point = (i: number): Vector3 => new Vector3().fromArray(vertices, 3 * i)
  eachSide(indices, (key, i, j, k) => {
    const a = point(i)
    const b = point(j)
    const along = b.clone().sub(a).normalize()
    const normal = along.clone().cross(point(k).sub(a)).normalize()
    const other = firstNormals.get(key)
    if (!other) {
      firstNormals.set(key, normal)
      return
    }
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
}

/** Rapier keeps heights column by column. Rows run along z and columns along x, over a unit square. */
export function addHeightfield(
  wire: WireBuilder,
  rows: number,
  columns: number,
  heights: Numbers,
  scale: WireVertex,
): void {
  const at = (row: number, column: number): WireVertex => [
    (column / columns - 0.5) * scale[0],
    heights[column * (rows + 1) + row] * scale[1],
    (row / rows - 0.5) * scale[2],
  ]
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      if (row < rows) wire.edge(at(row, column), at(row + 1, column))
      if (column < columns) wire.edge(at(row, column), at(row, column + 1))
      if (row < rows && column < columns) wire.edge(at(row + 1, column), at(row, column + 1))
    }
  }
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
