import type { Vec3 } from '../../draw/placement.ts'
import { AROUND_Y } from '../../draw/unit-wires.ts'
import type { WireBuilder, WireVertex } from '../../draw/wire.ts'
import { addConvex, addPolyline, addTriangles, cornersOf, tuple } from '../mesh-edges.ts'
import { boundsOutline, builtOutline, compoundOutline, MAX_TRIANGLES, type Outline, outlineOf } from '../outline.ts'
import type { PhysicsShape } from '../physics-source.ts'
import { Shape, type ShapeData } from './shape-data.ts'

export function rapierOutline(shape: ShapeData): Outline {
  const { radius, halfExtents } = shape
  const height = 2 * shape.halfHeight
  switch (shape.type) {
    case Shape.ball:
      return outlineOf({ type: 'sphere', radius })
    case Shape.cuboid:
      return outlineOf({ type: 'box', size: { x: 2 * halfExtents.x, y: 2 * halfExtents.y, z: 2 * halfExtents.z } })
    case Shape.capsule:
      return outlineOf({ type: 'capsule', radius, height })
    case Shape.cylinder:
      return outlineOf({ type: 'cylinder', radius, height })
    case Shape.cone:
      return outlineOf({ type: 'cone', radius, height })
    case Shape.halfSpace:
      return outlineOf({ type: 'plane', normal: shape.normal })
    case Shape.heightfield:
      return outlineOf(heightfieldOf(shape))
    case Shape.compound:
      return compoundOutline(
        shape.shapes.map((part, i) => ({
          outline: rapierOutline(part),
          position: shape.positions[i],
          rotation: shape.rotations[i],
        })),
      )
    default:
      if (sizeOf(shape) > MAX_TRIANGLES) return boundsOutline(boundsOf(shape))
      return builtOutline((wire) => addShape(wire, shape))
  }
}

/** Rapier counts cells, and keeps heights column by column. */
function heightfieldOf({ nrows, ncols, heights, scale }: ShapeData): PhysicsShape {
  const rows = nrows + 1
  const columns = ncols + 1
  const byRow = heights.map((_, i) => heights[(i % columns) * rows + Math.floor(i / columns)] * scale.y)
  return { type: 'heightfield', heights: byRow, rows, columns, width: scale.x, depth: scale.z }
}

/** In triangles. A voxel counts as 12. */
function sizeOf(shape: ShapeData): number {
  if (shape.type === Shape.voxels) return shape.data.length * 4
  return (shape.indices?.length ?? 0) / (shape.type === Shape.polyline ? 2 : 3)
}

function boundsOf(shape: ShapeData): [WireVertex, WireVertex] {
  return shape.type === Shape.voxels ? voxelBox(shape, ...cornersOf(shape.data)) : cornersOf(shape.vertices)
}

function voxelBox({ voxelSize: { x, y, z } }: ShapeData, from: WireVertex, to: WireVertex): [WireVertex, WireVertex] {
  return [
    [from[0] * x, from[1] * y, from[2] * z],
    [(to[0] + 1) * x, (to[1] + 1) * y, (to[2] + 1) * z],
  ]
}

function addShape(wire: WireBuilder, shape: ShapeData): void {
  const border = shape.borderRadius ?? 0
  switch (shape.type) {
    case Shape.segment:
      wire.edge(tuple(shape.a), tuple(shape.b))
      return
    case Shape.triangle:
    case Shape.roundTriangle:
      return addConvex(wire, [shape.a, shape.b, shape.c].flatMap(tuple) as number[], [0, 1, 2, 0, 2, 1], border)
    case Shape.polyline:
      return addPolyline(wire, shape.vertices ?? [], shape.indices)
    case Shape.trimesh:
      return addTriangles(wire, shape.vertices, shape.indices!)
    case Shape.hull:
    case Shape.roundHull:
      return addConvex(wire, shape.vertices, shape.indices!, border)
    case Shape.roundCuboid:
      return addRoundCuboid(wire, shape.halfExtents, border)
    case Shape.roundCylinder:
      return addRoundLathe(wire, shape, shape.radius, border)
    case Shape.roundCone:
      return addRoundLathe(wire, shape, 0, border)
    case Shape.voxels:
      for (let i = 0; i < shape.data.length; i += 3) {
        const cell: WireVertex = [shape.data[i], shape.data[i + 1], shape.data[i + 2]]
        wire.box(...voxelBox(shape, cell, cell))
      }
      return
    default:
      throw new Error(`Rapier shape type ${shape.type} is newer than this wirehud`)
  }
}

/** Corner n has +x if bit 0 is set, +y for bit 1 and +z for bit 2. Triangles wind outwards. */
const CUBE_TRIANGLES = [
  0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
]

function addRoundCuboid(wire: WireBuilder, { x, y, z }: Vec3, border: number): void {
  const corners = Array.from({ length: 8 }, (_, n) => [n & 1 ? x : -x, n & 2 ? y : -y, n & 4 ? z : -z])
  addConvex(wire, corners.flat(), CUBE_TRIANGLES, border)
}

/** A cylinder or cone grown by `border`: its profile from bottom to top, turned about Y. */
function addRoundLathe(wire: WireBuilder, { radius, halfHeight }: ShapeData, topRadius: number, border: number): void {
  const side = Math.atan2(radius - topRadius, 2 * halfHeight) / (2 * Math.PI)
  const corners = [
    { r: radius, y: -halfHeight, from: -0.25, to: side },
    { r: topRadius, y: halfHeight, from: side, to: 0.25 },
  ]
  const grown = (r: number, y: number, turns: number): [number, number] => [
    r + border * Math.cos(2 * Math.PI * turns),
    y + border * Math.sin(2 * Math.PI * turns),
  ]
  for (const { r, y, from, to } of corners) {
    for (const [ring, height] of [grown(r, y, from), grown(r, y, to)]) {
      if (ring > 1e-6) wire.arc((c, s) => [c * ring, height, s * ring])
    }
    for (const [x, z] of AROUND_Y)
      wire.arc((c, s) => [(r + border * c) * x, y + border * s, (r + border * c) * z], from, to)
  }
  const [low, high] = corners.map(({ r, y }) => grown(r, y, side))
  for (const [x, z] of AROUND_Y) wire.edge([low[0] * x, low[1], low[0] * z], [high[0] * x, high[1], high[0] * z])
}
