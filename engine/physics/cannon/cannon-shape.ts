import type { Box, ConvexPolyhedron, Heightfield, Shape, Sphere, Trimesh } from 'cannon-es'
import type { PhysicsShape } from '../physics-source.ts'

/** cannon's SHAPE_TYPES, which are the same in `cannon`. Importing them would load the library. */
const SPHERE = 1
const PLANE = 2
const BOX = 4
const CONVEX = 16
const HEIGHTFIELD = 32
const PARTICLE = 64
const CYLINDER = 128
const TRIMESH = 256

/** Turns X to Y, Y to Z and Z to X. A cannon heightfield has its rows along Y and its heights along Z. */
const Z_UP = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 }

/** One cannon shape as a `PhysicsShape`. Games resize a shape by writing to its fields, so it has to be polled. */
export class CannonShape {
  readonly source: Shape
  /** A new object after each change. */
  shape: PhysicsShape
  #signature: number

  constructor(source: Shape) {
    this.source = source
    this.shape = convert(source)
    this.#signature = signatureOf(source)
  }

  /** How many vertices `refresh` has to read. */
  get vertexCount(): number {
    const { source } = this
    if (source.type === TRIMESH) return (source as Trimesh).vertices.length / 3
    if (source.type === HEIGHTFIELD) return (source as Heightfield).data.length * (source as Heightfield).data[0].length
    return (source as Partial<ConvexPolyhedron>).vertices?.length ?? 0
  }

  refresh(): void {
    const signature = signatureOf(this.source)
    if (Object.is(signature, this.#signature)) return
    this.shape = convert(this.source)
    this.#signature = signature
  }
}

/** Adds a value to a checksum in which the order matters. */
const mix = (sum: number, value: number): number => sum * 1.0000137 + value + 1
const mixVector = (sum: number, { x, y, z }: Box['halfExtents']): number => mix(sum, x + y * 3.1713 + z * 11.7191)

/** A number that changes when the shape does. */
function signatureOf(shape: Shape): number {
  switch (shape.type) {
    case SPHERE:
      return (shape as Sphere).radius
    case BOX:
      return mixVector(0, (shape as Box).halfExtents)
    case CONVEX:
    case CYLINDER:
      return (shape as ConvexPolyhedron).vertices.reduce(mixVector, (shape as ConvexPolyhedron).faces.length)
    case TRIMESH: {
      const { vertices, indices, scale } = shape as Trimesh
      return vertices.reduce(mix, mixVector(indices.length, scale))
    }
    case HEIGHTFIELD: {
      const { data, elementSize } = shape as Heightfield
      return data.reduce((sum, row) => row.reduce(mix, sum), elementSize)
    }
    default:
      return 0
  }
}

function convert(shape: Shape): PhysicsShape {
  switch (shape.type) {
    case SPHERE:
      return { type: 'sphere', radius: (shape as Sphere).radius }
    case PARTICLE:
      return { type: 'sphere', radius: 0 }
    case PLANE:
      return { type: 'plane', normal: { x: 0, y: 0, z: 1 } }
    case BOX: {
      const { x, y, z } = (shape as Box).halfExtents
      return { type: 'box', size: { x: 2 * x, y: 2 * y, z: 2 * z } }
    }
    // A cylinder collides as a prism, so it is drawn as one.
    case CYLINDER:
    case CONVEX:
      return hullOf(shape as ConvexPolyhedron)
    case TRIMESH:
      return meshOf(shape as Trimesh)
    case HEIGHTFIELD:
      return heightfieldOf(shape as Heightfield)
    default:
      throw new Error(`cannon shape type ${shape.type} is not one that wirehud knows`)
  }
}

function hullOf({ vertices, faces }: ConvexPolyhedron): PhysicsShape {
  const fan = (face: number[]): number[] => face.slice(2).flatMap((last, i) => [face[0], face[i + 1], last])
  return { type: 'hull', vertices: vertices.flatMap(({ x, y, z }) => [x, y, z]), indices: faces.flatMap(fan) }
}

function meshOf({ vertices, indices, scale }: Trimesh): PhysicsShape {
  const scales = [scale.x, scale.y, scale.z]
  const exists = (index: number): boolean => vertices[3 * index] !== undefined
  // Indices are 16-bit and signed, so those of a large mesh overflow. cannon cannot collide with such a triangle.
  const whole = indices.filter((_, i) => indices.subarray(i - (i % 3), i - (i % 3) + 3).every(exists))
  return { type: 'mesh', vertices: vertices.map((value, i) => value * scales[i % 3]), indices: whole }
}

function heightfieldOf({ data, elementSize }: Heightfield): PhysicsShape {
  const rows = data.length
  const columns = data[0].length
  const width = (columns - 1) * elementSize
  const depth = (rows - 1) * elementSize
  const heights = Float32Array.from({ length: rows * columns }, (_, i) => data[Math.floor(i / columns)][i % columns])
  const shape = { type: 'heightfield', heights, rows, columns, width, depth } as const
  return { type: 'compound', parts: [{ shape, position: { x: depth / 2, y: width / 2, z: 0 }, rotation: Z_UP }] }
}
