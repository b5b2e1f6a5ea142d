import { Matrix4, Quaternion, Vector3 } from 'three'

export interface Vec3 {
  readonly x: number
  readonly y: number
  readonly z: number
}

export interface Quat extends Vec3 {
  readonly w: number
}

const X = new Vector3()
const Y = new Vector3()
const Z = new Vector3()
const basis = new Matrix4()
const turn = new Quaternion()

/** The position, scale and rotation of one wire. It is passed by reference, because V8 boxes float arguments. */
export class Placement {
  // NaN makes V8 store each field as a double from the start.
  x = NaN
  y = NaN
  z = NaN
  scaleX = NaN
  scaleY = NaN
  scaleZ = NaN
  stretch = NaN
  qx = NaN
  qy = NaN
  qz = NaN
  qw = NaN

  /** Starts a shape at `position`, unrotated and unstretched. */
  at(position: Vec3): this {
    this.x = position.x
    this.y = position.y
    this.z = position.z
    this.stretch = 0
    this.qx = 0
    this.qy = 0
    this.qz = 0
    this.qw = 1
    return this
  }

  /** Starts a shape halfway from `a` to `b`, with +Y towards `b` and their distance as `stretch`. */
  between(a: Vec3, b: Vec3): this {
    this.at(a).towards(b)
    this.x += this.scaleX / 2
    this.y += this.scaleY / 2
    this.z += this.scaleZ / 2
    return this.alignToScale()
  }

  /** Starts the wire FILLED_TRIANGLE on three corners. */
  triangle(a: Vec3, b: Vec3, c: Vec3): this {
    const along = Y.subVectors(b, a)
    const length = along.length()
    const up = X.subVectors(c, a).dot(along.divideScalar(length || 1))
    const out = X.addScaledVector(along, -up).length()
    this.at(a).uniform(0)
    // With no area there is no plane to turn to, and nothing to see.
    if (length === 0 || out <= length * 1e-9) return this
    this.rotate(turn.setFromRotationMatrix(basis.makeBasis(X.divideScalar(out), along, Z.crossVectors(X, along))))
    this.scaleX = out
    this.scaleY = up
    this.stretch = length
    return this
  }

  scale(size: Vec3): this {
    this.scaleX = size.x
    this.scaleY = size.y
    this.scaleZ = size.z
    return this
  }

  uniform(size: number): this {
    this.scaleX = size
    this.scaleY = size
    this.scaleZ = size
    return this
  }

  /** Sets the scale to the vector from here to `end`. */
  towards(end: Vec3): this {
    this.scaleX = end.x - this.x
    this.scaleY = end.y - this.y
    this.scaleZ = end.z - this.z
    return this
  }

  rotate(rotation: Quat): this {
    this.qx = rotation.x
    this.qy = rotation.y
    this.qz = rotation.z
    this.qw = rotation.w
    return this
  }

  /** Reads the scale as a vector: turns +Y onto it, and keeps its length as `stretch`. */
  alignToScale(): this {
    const { scaleX: x, scaleY: y, scaleZ: z } = this
    const length = Math.sqrt(x * x + y * y + z * z)
    const w = length + y
    const norm = Math.sqrt(z * z + x * x + w * w)
    this.stretch = length
    this.qy = 0
    if (norm > length * 1e-7) {
      this.qx = z / norm
      this.qz = -x / norm
      this.qw = w / norm
    } else {
      // Straight down, or no direction at all.
      this.qx = length > 0 ? 1 : 0
      this.qz = 0
      this.qw = 1 - this.qx
    }
    return this
  }

  /** False if a number is NaN or too large for a 32-bit float. */
  get finite(): boolean {
    const { x, y, z, scaleX, scaleY, scaleZ, stretch, qx, qy, qz, qw } = this
    const position = x * x + y * y + z * z
    const size = scaleX * scaleX + scaleY * scaleY + scaleZ * scaleZ + stretch * stretch
    return position + size + qx * qx + qy * qy + qz * qz + qw * qw < 1e76
  }
}
