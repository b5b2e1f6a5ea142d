import { Box3, Quaternion, Vector3 } from 'three'
import { Placement, type Vec3 } from '../../draw/placement.ts'
import { placementAt } from '../../draw/read-record.ts'
import type { ShapeBuffer } from '../../draw/shape-buffer.ts'
import { CAPSULE, SPHERE } from '../../draw/unit-wires.ts'
import { VERTEX_FLOATS, type Wire } from '../../draw/wire.ts'

const wireBounds = new WeakMap<Wire, Box3>()
const turn = new Quaternion()
const local = new Vector3()
const scale = new Vector3()
const box = new Box3()

function boundsOf(wire: Wire): Box3 {
  let bounds = wireBounds.get(wire)
  if (!bounds) {
    bounds = new Box3()
    for (let i = 0; i < wire.edges.length; i += VERTEX_FLOATS) bounds.expandByPoint(local.fromArray(wire.edges, i))
    wireBounds.set(wire, bounds)
  }
  return bounds
}

/** Measures a collider by the record that draws it, which is all that a recorded frame has of it. */
export class DrawnCollider {
  readonly at = new Placement()
  #wire = SPHERE
  #unitBounds = boundsOf(SPHERE)

  read(buffer: ShapeBuffer, index: number): this {
    if (buffer.wire !== this.#wire) this.#unitBounds = boundsOf(buffer.wire)
    this.#wire = buffer.wire
    placementAt(buffer, index, this.at)
    return this
  }

  /** The box around it, in its own space. It is good until the next call. */
  bounds(): Box3 {
    const { scaleX, scaleY, scaleZ, stretch } = this.at
    scale.set(Math.abs(scaleX), Math.abs(scaleY), Math.abs(scaleZ))
    box.min.multiplyVectors(this.#unitBounds.min, scale).y -= stretch / 2
    box.max.multiplyVectors(this.#unitBounds.max, scale).y += stretch / 2
    return box
  }

  toLocal(point: Vec3, out: Vector3): Vector3 {
    const { at } = this
    return out.subVectors(point, at).applyQuaternion(turn.set(-at.qx, -at.qy, -at.qz, at.qw))
  }

  toWorld(point: Vector3): Vector3 {
    const { at } = this
    return point.applyQuaternion(turn.set(at.qx, at.qy, at.qz, at.qw)).add(at)
  }

  /** 0 or less inside it. Spheres, capsules and boxes are exact, and any other shape counts as its turned box. */
  distanceTo(point: Vec3): number {
    const { scaleX: radius, stretch } = this.at
    this.toLocal(point, local)
    if (this.#wire !== SPHERE && this.#wire !== CAPSULE) return this.bounds().distanceToPoint(local)
    return local.setY(Math.max(0, Math.abs(local.y) - stretch / 2)).length() - radius
  }
}
