import type Jolt from 'jolt-physics'
import { Quaternion, Triangle, Vector3 } from 'three'
import { MAX_TRIANGLES } from '../outline.ts'
import type { PhysicsShape } from '../physics-source.ts'
import { BOX_MAX, Floats, type JoltHeap, type Own } from './jolt-heap.ts'

const EVERYWHERE = 1e15
/** A plane that reaches this far is drawn as an endless one. */
const ENDLESS_FROM = 20
/**
 * Jolt does not tell a mesh's triangle count, and copying a huge one would fill its heap, which aborts the game. The
 * bits of a sub-shape id tell roughly: with these, a mesh or a soft body has well over `MAX_TRIANGLES`.
 */
const HUGE_MESH_BITS = 21
const HUGE_SOFT_BODY_BITS = 15
/** Copying the largest mesh that passes that test takes less than this. */
export const TRIANGLES_NEED_BYTES = 8 * 2 ** 20

/** A shape that is not made of others, placed in its body's space. */
interface Leaf {
  readonly shape: Jolt.Shape
  readonly position: Vector3
  readonly rotation: Quaternion
  readonly scale: Vector3
}

export interface ShapePart {
  readonly shape: PhysicsShape
  readonly position?: Vector3
  readonly rotation?: Quaternion
  /** Why it is a box in place of the real shape. */
  readonly asBounds?: 'too large' | 'no memory'
}

/** The parts of a shape, with compounds and decorated shapes unwrapped. `hasRoom` is asked before triangles are copied. */
export function readParts(
  heap: JoltHeap,
  shape: Jolt.Shape,
  centreOfMass: Vector3,
  hasRoom: () => boolean,
): ShapePart[] {
  const { jolt } = heap
  return heap.borrow((own) => {
    const corner = (at: number): Jolt.Vec3 => own(new jolt.Vec3(at, at, at))
    const everywhere = own(new jolt.AABox(corner(-EVERYWHERE), corner(EVERYWHERE)))
    return leavesOf(heap, shape, centreOfMass, everywhere, own).map((leaf) => {
      const primitive = primitiveOf(heap, leaf)
      if (primitive) return { shape: primitive, position: leaf.position, rotation: leaf.rotation }
      if (isHuge(heap, leaf.shape)) return boundsOf(heap, leaf, 'too large')
      return hasRoom() ? trianglesOf(heap, leaf, everywhere) : boundsOf(heap, leaf, 'no memory')
    })
  })
}

/** Jolt itself does the unwrapping, since it knows how each wrapper moves the centre of mass and passes on a scale. */
function leavesOf(heap: JoltHeap, shape: Jolt.Shape, centre: Vector3, everywhere: Jolt.AABox, own: Own): Leaf[] {
  const { jolt } = heap
  const whole = own(new jolt.TransformedShape())
  whole.mShape = shape
  whole.mShapePositionCOM = own(new jolt.RVec3(centre.x, centre.y, centre.z))
  whole.mShapeRotation = own(new jolt.Quat(0, 0, 0, 1))
  const leaves: Leaf[] = []
  const collector = own(new jolt.TransformedShapeCollectorJS())
  collector.AddHit = (address) => {
    const hit = jolt.wrapPointer(address, jolt.TransformedShape)
    leaves.push({
      shape: hit.mShape,
      position: new Vector3().fromArray(jolt.HEAPF32, heap.wordOf(hit.mShapePositionCOM)),
      rotation: new Quaternion().fromArray(jolt.HEAPF32, heap.wordOf(hit.mShapeRotation)),
      scale: new Vector3().fromArray(jolt.HEAPF32, heap.wordOf(hit.mShapeScale)),
    })
  }
  whole.CollectTransformedShapes(everywhere, collector, own(new jolt.ShapeFilter()))
  return leaves
}

function primitiveOf(heap: JoltHeap, { shape, scale }: Leaf): PhysicsShape | null {
  const { jolt } = heap
  const [x, y, z] = scale.toArray().map(Math.abs)
  switch (shape.GetSubType()) {
    case jolt.EShapeSubType_Sphere:
      return { type: 'sphere', radius: x * jolt.castObject(shape, jolt.SphereShape).GetRadius() }
    case jolt.EShapeSubType_Box: {
      const half = heap.value(jolt.castObject(shape, jolt.BoxShape), 'GetHalfExtent', Floats.vector)
      return { type: 'box', size: { x: 2 * x * half[0], y: 2 * y * half[1], z: 2 * z * half[2] } }
    }
    case jolt.EShapeSubType_Capsule: {
      const capsule = jolt.castObject(shape, jolt.CapsuleShape)
      return { type: 'capsule', radius: x * capsule.GetRadius(), height: 2 * x * capsule.GetHalfHeightOfCylinder() }
    }
    case jolt.EShapeSubType_Cylinder: {
      const cylinder = jolt.castObject(shape, jolt.CylinderShape)
      return { type: 'cylinder', radius: x * cylinder.GetRadius(), height: 2 * y * cylinder.GetHalfHeight() }
    }
    case jolt.EShapeSubType_Empty:
      return { type: 'compound', parts: [] }
    default:
      return null
  }
}

function isHuge({ jolt }: JoltHeap, shape: Jolt.Shape): boolean {
  if (shape.GetSubType() === jolt.EShapeSubType_HeightField) {
    // Rounding up to whole blocks can add empty samples, so the triangles of a borderline field are still counted.
    return (jolt.castObject(shape, jolt.HeightFieldShape).GetSampleCount() - 1) ** 2 > MAX_TRIANGLES
  }
  const isMesh = shape.GetSubType() === jolt.EShapeSubType_Mesh
  return shape.GetSubShapeIDBitsRecursive() >= (isMesh ? HUGE_MESH_BITS : HUGE_SOFT_BODY_BITS)
}

function boundsOf(heap: JoltHeap, { shape, position, rotation, scale }: Leaf, why: ShapePart['asBounds']): ShapePart {
  const box = heap.value(shape, 'GetLocalBounds', Floats.box)
  const from = new Vector3().fromArray(box).multiply(scale)
  const to = new Vector3().fromArray(box, BOX_MAX).multiply(scale)
  const size = { x: Math.abs(to.x - from.x), y: Math.abs(to.y - from.y), z: Math.abs(to.z - from.z) }
  const centre = from.lerp(to, 0.5).applyQuaternion(rotation).add(position)
  return { shape: { type: 'box', size }, position: centre, rotation, asBounds: why }
}

function trianglesOf(heap: JoltHeap, leaf: Leaf, everywhere: Jolt.AABox): ShapePart {
  const { jolt } = heap
  const { shape, position, rotation, scale } = leaf
  const vertices = heap.borrow((own) => {
    const at = own(new jolt.Vec3(position.x, position.y, position.z))
    const turn = own(new jolt.Quat(rotation.x, rotation.y, rotation.z, rotation.w))
    const size = own(new jolt.Vec3(scale.x, scale.y, scale.z))
    const triangles = own(new jolt.ShapeGetTriangles(shape, everywhere, at, turn, size))
    const count = triangles.GetNumTriangles()
    const start = (triangles.GetVerticesData() as number) >>> 2
    return count > MAX_TRIANGLES ? null : jolt.HEAPF32.slice(start, start + 9 * count)
  })
  if (!vertices) return boundsOf(heap, leaf, 'too large')
  const isPlane = shape.GetSubType() === jolt.EShapeSubType_Plane
  if (isPlane && jolt.castObject(shape, jolt.PlaneShape).GetHalfExtent() >= ENDLESS_FROM) return planeOf(vertices)
  return { shape: { type: shape.GetType() === jolt.EShapeType_Convex ? 'hull' : 'mesh', vertices } }
}

/** Jolt gives a plane as two triangles that make a square. */
function planeOf(vertices: Float32Array): ShapePart {
  const corners = Array.from({ length: 6 }, (_, i) => new Vector3().fromArray(vertices, 3 * i))
  const normal = Triangle.getNormal(corners[0], corners[1], corners[2], new Vector3())
  const position = corners.reduce((sum, corner) => sum.add(corner), new Vector3()).divideScalar(corners.length)
  return { shape: { type: 'plane', normal }, position }
}
