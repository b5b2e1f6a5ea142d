import { Quaternion, Vector3 } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import { AROUND_Y, BOX, CAPSULE, CONE, CYLINDER, SPHERE } from '../../draw/unit-wires.ts'
import { PULL, VERTEX_FLOATS, type Wire, WireBuilder, type WireVertex } from '../../draw/wire.ts'
import { addConvex, addHeightfield, addPolyline, addTriangles, cornersOf } from '../mesh-edges.ts'
import { Shape, type ShapeData } from './shape-data.ts'

/** A mesh, hull, heightfield, polyline or voxel shape above this is drawn as its bounds. A voxel counts as 12. */
export const MAX_TRIANGLES = 10_000
const HALF_SPACE_REACH = 20

/** How to draw one collider, in its own space. */
export interface Outline {
  readonly wire: Wire
  readonly scale: Vec3
  readonly stretch: number
  /** True where the shape was too large, and the wire is its bounds. */
  readonly asBounds: boolean
  /** True where the wire was built for this shape, and is not one of the unit wires. */
  readonly ownWire: boolean
}

const tuple = ({ x, y, z }: Vec3): WireVertex => [x, y, z]
const unit = (wire: Wire, x: number, y: number, z: number, stretch = 0): Outline => ({
  wire,
  scale: { x, y, z },
  stretch,
  asBounds: false,
  ownWire: false,
})

export function outlineOf(shape: ShapeData): Outline {
  const { radius, halfHeight, halfExtents } = shape
  switch (shape.type) {
    case Shape.ball:
      return unit(SPHERE, radius, radius, radius)
    case Shape.cuboid:
      return unit(BOX, 2 * halfExtents.x, 2 * halfExtents.y, 2 * halfExtents.z)
    case Shape.capsule:
      return unit(CAPSULE, radius, radius, radius, 2 * halfHeight)
    case Shape.cylinder:
      return unit(CYLINDER, radius, 2 * halfHeight, radius)
    case Shape.cone:
      return unit(CONE, radius, 2 * halfHeight, radius)
    default: {
      const wire = new WireBuilder()
      const asBounds = sizeOf(shape) > MAX_TRIANGLES
      if (asBounds) wire.box(...boundsOf(shape))
      else addShape(wire, shape)
      return { ...unit(wire.build(), 1, 1, 1), asBounds, ownWire: true }
    }
  }
}

/** The ends of each edge of an outline, in the collider's space. */
export function outlineVertices({ wire, scale, stretch }: Outline): Vector3[] {
  const { edges } = wire
  return Array.from({ length: wire.edgeCount * 2 }, (_, n) => {
    const i = n * VERTEX_FLOATS
    return new Vector3(edges[i] * scale.x, edges[i + 1] * scale.y + edges[i + PULL] * stretch, edges[i + 2] * scale.z)
  })
}

function sizeOf(shape: ShapeData): number {
  if (shape.type === Shape.heightfield) return 2 * shape.nrows * shape.ncols
  if (shape.type === Shape.voxels) return shape.data.length * 4
  return (shape.indices?.length ?? 0) / (shape.type === Shape.polyline ? 2 : 3)
}

function boundsOf(shape: ShapeData): [WireVertex, WireVertex] {
  if (shape.type === Shape.voxels) return voxelBox(shape, ...cornersOf(shape.data))
  if (shape.type !== Shape.heightfield) return cornersOf(shape.vertices)
  const { x, y, z } = shape.scale
  const low = shape.heights.reduce((a, b) => Math.min(a, b))
  const high = shape.heights.reduce((a, b) => Math.max(a, b))
  return [
    [-x / 2, low * y, -z / 2],
    [x / 2, high * y, z / 2],
  ]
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
    case Shape.heightfield:
      return addHeightfield(wire, shape.nrows, shape.ncols, shape.heights, tuple(shape.scale))
    case Shape.roundCuboid:
      return addRoundCuboid(wire, shape.halfExtents, border)
    case Shape.roundCylinder:
      return addRoundLathe(wire, shape, shape.radius, border)
    case Shape.roundCone:
      return addRoundLathe(wire, shape, 0, border)
    case Shape.halfSpace:
      return addHalfSpace(wire, shape.normal)
    case Shape.voxels:
      for (let i = 0; i < shape.data.length; i += 3) {
        const cell: WireVertex = [shape.data[i], shape.data[i + 1], shape.data[i + 2]]
        wire.box(...voxelBox(shape, cell, cell))
      }
      return
    case Shape.compound:
      return shape.shapes.forEach((child, i) => {
        const ends = outlineVertices(outlineOf(child)).map((v) =>
          v.applyQuaternion(shape.rotations[i]).add(shape.positions[i]),
        )
        for (let n = 0; n < ends.length; n += 2) wire.edge(tuple(ends[n]), tuple(ends[n + 1]))
      })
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

/** An endless plane is shown as a patch of grid with its normal. */
function addHalfSpace(wire: WireBuilder, normal: Vec3): void {
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3().copy(normal).normalize())
  const at = (x: number, y: number, z: number): WireVertex => tuple(new Vector3(x, y, z).applyQuaternion(turn))
  for (let i = -HALF_SPACE_REACH; i <= HALF_SPACE_REACH; i += 4) {
    wire.edge(at(i, 0, -HALF_SPACE_REACH), at(i, 0, HALF_SPACE_REACH))
    wire.edge(at(-HALF_SPACE_REACH, 0, i), at(HALF_SPACE_REACH, 0, i))
  }
  wire.edge(at(0, 0, 0), at(0, 1, 0))
}
