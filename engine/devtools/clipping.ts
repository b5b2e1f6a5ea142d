// Cuts polygons and boxes to what a camera sees.
import { type Box3, type Plane, Vector3 } from 'three'

/** The corners of each side of a box. Bits 0, 1 and 2 of a corner choose the greater x, y and z. */
const SIDES = [
  [0, 1, 3, 2],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 3, 7, 6],
  [0, 2, 6, 4],
  [1, 3, 7, 5],
]

export function cornersOf({ min, max }: Box3): Vector3[] {
  return Array.from(
    { length: 8 },
    (_, i) => new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z),
  )
}

export function sidesOf(corners: readonly Vector3[]): Vector3[][] {
  return SIDES.map((side) => side.map((i) => corners[i]))
}

export const isBehind = (plane: Plane, points: readonly Vector3[]): boolean =>
  points.every((point) => plane.distanceToPoint(point) < 0)

/** The part of a convex polygon, a segment or a point that is in front of a plane. */
export function clip(points: readonly Vector3[], plane: Plane): readonly Vector3[] {
  if (!points.some((point) => plane.distanceToPoint(point) < 0)) return points
  const kept: Vector3[] = []
  points.forEach((from, i) => {
    const to = points[(i + 1) % points.length]
    const start = plane.distanceToPoint(from)
    const end = plane.distanceToPoint(to)
    if (start >= 0) kept.push(from)
    if (start < 0 !== end < 0) kept.push(from.clone().lerp(to, start / (start - end)))
  })
  return kept
}
