import { Box3, Matrix4, Quaternion, Vector3 } from 'three'
import { AXIS_COLORS } from '../draw/line-shapes.ts'
import { Placement, type Vec3 } from '../draw/placement.ts'
import { colorAt, placementAt } from '../draw/read-record.ts'
import { packStyle } from '../draw/shape-buffer.ts'
import { ShapeLayer } from '../draw/shape-layer.ts'
import { BOX, SEGMENT } from '../draw/unit-wires.ts'
import type { PhysicsParts } from './parts.ts'
import type { PhysicsJoint } from './physics-source.ts'
import type { PhysicsColors } from './states.ts'

const LINE = packStyle(2)
const THIN = packStyle(1)
const DOT = packStyle(7)
const ONE = new Vector3(1, 1, 1)
const at = new Placement()
const box = new Box3()
const matrix = new Matrix4()
const vector = new Vector3()
const turn = new Quaternion()

/** What is drawn of a world besides its colliders. It is cleared and written again on each frame. */
export class WorldMarks {
  /** Drawn under the colliders, whose state colours they would cover on any upright box. */
  readonly bounds = new ShapeLayer()
  /** Contacts, joints and axes. */
  readonly marks = new ShapeLayer()
  readonly #colors: PhysicsColors
  #depthBits = 0

  constructor(colors: PhysicsColors) {
    this.#colors = colors
  }

  /** `depthBits` is the depth mode of what is added next, as a style word has it. */
  clear(depthBits = 0): void {
    this.#depthBits = depthBits
    this.bounds.clear()
    this.marks.clear()
  }

  /** A collider's bounds and axes, whichever of them are switched on. */
  addExtras(pose: Placement, localBounds: Box3, parts: PhysicsParts): void {
    turn.set(pose.qx, pose.qy, pose.qz, pose.qw)
    if (parts.bounds) {
      box.copy(localBounds).applyMatrix4(matrix.compose(vector.copy(pose), turn, ONE))
      this.bounds
        .bufferFor(BOX)
        .push(at.at(box.getCenter(vector)).scale(box.getSize(vector)), this.#colors.bounds, 255, THIN | this.#depthBits)
    }
    for (let i = 0; parts.axes && i < 3; i++) {
      at.at(pose)
        .rotate(turn)
        .scale(vector.set(0, 0, 0).setComponent(i, 0.5))
      this.marks.bufferFor(SEGMENT).push(at, AXIS_COLORS[i], 255, LINE | this.#depthBits)
    }
  }

  readonly addContact = (point: Vec3): void => this.#addDot(point, this.#colors.contact)

  readonly addJoint = ({ anchorA, anchorB, bodyA = anchorA, bodyB = anchorB }: PhysicsJoint): void => {
    this.#addJointLine(bodyA, anchorA)
    this.#addJointLine(anchorA, anchorB)
    this.#addJointLine(anchorB, bodyB)
    this.#addDot(anchorA, this.#colors.joint)
    this.#addDot(anchorB, this.#colors.joint)
  }

  #addJointLine(from: Vec3, to: Vec3): void {
    this.marks.bufferFor(SEGMENT).push(at.at(from).towards(to), this.#colors.joint, 255, LINE | this.#depthBits)
  }

  #addDot(point: Vec3, color: number): void {
    this.marks.bufferFor(SEGMENT).push(at.at(point).uniform(0), color, 255, DOT | this.#depthBits)
  }
}

export interface MarkVisitor {
  contact(point: Vec3): void
  joint(joint: Required<PhysicsJoint>): void
}

/** A joint is three lines and two dots. */
const JOINT_RECORDS = 5
const read = new Placement()

/** Reads the contacts and joints back out of `marks`, or a recording of it. What a visitor gets is reused. */
export function readMarks({ buffers: [buffer] }: ShapeLayer, colors: PhysicsColors, visit: MarkVisitor): void {
  const joint = { bodyA: new Vector3(), anchorA: new Vector3(), anchorB: new Vector3(), bodyB: new Vector3() }
  for (let i = 0; i < (buffer?.count ?? 0); i++) {
    const rgb = colorAt(buffer, i) & 0xffffff
    if (rgb === colors.contact) visit.contact(placementAt(buffer, i, read))
    if (rgb !== colors.joint) continue
    joint.bodyA.copy(placementAt(buffer, i, read))
    joint.anchorA.copy(placementAt(buffer, i + 1, read))
    joint.anchorB.copy(placementAt(buffer, i + 2, read))
    joint.bodyB.set(read.scaleX, read.scaleY, read.scaleZ).add(read)
    visit.joint(joint)
    i += JOINT_RECORDS - 1
  }
}
