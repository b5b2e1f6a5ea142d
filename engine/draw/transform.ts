import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three'
import type { ColorInput } from './color.ts'
import { Placement } from './placement.ts'
import type { Stroke } from './stroke.ts'
import { FILLED_TRIANGLE, SEGMENT } from './unit-wires.ts'
import { PULL, VERTEX_FLOATS, type Wire } from './wire.ts'
import { upcomingWorldMatrix } from '../bounds/world-matrix.ts'

const part = new Placement()
const a = new Vector3()
const b = new Vector3()
const c = new Vector3()
const d = new Vector3()
const turn = new Quaternion()
const ownTurn = new Quaternion()

/** Moves a placed SEGMENT through a matrix. */
export function transformSegment(at: Placement, matrix: Matrix4): void {
  b.set(at.scaleX, at.scaleY, at.scaleZ)
    .applyQuaternion(ownTurn.set(at.qx, at.qy, at.qz, at.qw))
    .add(at)
  at.at(a.copy(at).applyMatrix4(matrix)).towards(b.applyMatrix4(matrix))
}

/** Returns the scale of a matrix that only translates, rotates and scales uniformly, and 0 for any other. */
function evenScale(matrix: Matrix4): number {
  matrix.extractBasis(a, b, c)
  const square = a.lengthSq()
  const skew =
    Math.abs(b.lengthSq() - square) +
    Math.abs(c.lengthSq() - square) +
    Math.abs(a.dot(b)) +
    Math.abs(b.dot(c)) +
    Math.abs(c.dot(a))
  return skew < square * 1e-6 && matrix.determinant() > 0 ? Math.sqrt(square) : 0
}

/** The space that a pen draws in. */
export class Transform {
  readonly #source: Object3D | Matrix4
  readonly #world = new Matrix4()

  constructor(source: Object3D | Matrix4) {
    this.#source = source
  }

  static of(source: unknown): Transform | null {
    const { isObject3D, elements } = (source ?? {}) as Partial<Object3D & Matrix4>
    return isObject3D || elements?.length === 16 ? new Transform(source as Object3D | Matrix4) : null
  }

  read(): Matrix4 {
    return 'isObject3D' in this.#source ? upcomingWorldMatrix(this.#source, this.#world) : this.#source
  }

  move(at: Placement): void {
    at.at(a.copy(at).applyMatrix4(this.read()))
  }

  put(stroke: Stroke, wire: Wire, at: Placement, color: ColorInput, style: number): void {
    const matrix = this.read()
    if (wire === SEGMENT) transformSegment(at, matrix)
    else {
      const scale = evenScale(matrix)
      if (scale === 0) {
        putInParts(stroke, wire, at, matrix, color, style)
        return
      }
      matrix.decompose(a, turn, b)
      const { stretch } = at
      turn.multiply(ownTurn.set(at.qx, at.qy, at.qz, at.qw))
      b.set(at.scaleX, at.scaleY, at.scaleZ).multiplyScalar(scale)
      at.at(a.copy(at).applyMatrix4(matrix)).rotate(turn).scale(b)
      at.stretch = stretch * scale
    }
    stroke.putInWorld(wire, at, color, style)
  }
}

/** A record cannot hold a shear or a mirror, so the shape goes in as its separate edges or triangles. */
function putInParts(
  stroke: Stroke,
  wire: Wire,
  at: Placement,
  matrix: Matrix4,
  color: ColorInput,
  style: number,
): void {
  const { edges, edgeCount, filled } = wire
  if (!stroke.store.fits(stroke.lifetime, edgeCount, at.finite && Number.isFinite(matrix.determinant()))) return
  ownTurn.set(at.qx, at.qy, at.qz, at.qw)
  const vertex = (out: Vector3, index: number): Vector3 => {
    const i = index * VERTEX_FLOATS
    out.set(edges[i] * at.scaleX, edges[i + 1] * at.scaleY + edges[i + PULL] * at.stretch, edges[i + 2] * at.scaleZ)
    return out.applyQuaternion(ownTurn).add(at).applyMatrix4(matrix)
  }
  for (let i = 0; i < edgeCount * 2; i += filled ? 4 : 2) {
    vertex(a, i)
    vertex(b, i + 1)
    if (!filled) stroke.putInWorld(SEGMENT, part.at(a).towards(b), color, style)
    else {
      stroke.putInWorld(FILLED_TRIANGLE, part.triangle(a, b, vertex(c, i + 2)), color, style)
      stroke.putInWorld(FILLED_TRIANGLE, part.triangle(b, c, vertex(d, i + 3)), color, style)
    }
  }
}
