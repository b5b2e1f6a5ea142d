import { Box3, Matrix4, Quaternion, Vector3 } from 'three'
import { AXIS_COLORS } from '../draw/line-shapes.ts'
import { Placement, type Vec3 } from '../draw/placement.ts'
import { packStyle } from '../draw/shape-buffer.ts'
import { ShapeLayer } from '../draw/shape-layer.ts'
import { BOX, SEGMENT } from '../draw/unit-wires.ts'
import { localBounds, type Outline } from './outline.ts'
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

  constructor(colors: PhysicsColors) {
    this.#colors = colors
  }

  clear(): void {
    this.bounds.clear()
    this.marks.clear()
  }

  /** A collider's bounds and axes, whichever of them are switched on. */
  addExtras(pose: Placement, outline: Outline, parts: PhysicsParts): void {
    turn.set(pose.qx, pose.qy, pose.qz, pose.qw)
    if (parts.bounds) {
      box.copy(localBounds(outline)).applyMatrix4(matrix.compose(vector.copy(pose), turn, ONE))
      this.bounds
        .bufferFor(BOX)
        .push(at.at(box.getCenter(vector)).scale(box.getSize(vector)), this.#colors.bounds, 255, THIN)
    }
    for (let i = 0; parts.axes && i < 3; i++) {
      at.at(pose)
        .rotate(turn)
        .scale(vector.set(0, 0, 0).setComponent(i, 0.5))
      this.marks.bufferFor(SEGMENT).push(at, AXIS_COLORS[i], 255, LINE)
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
    this.marks.bufferFor(SEGMENT).push(at.at(from).towards(to), this.#colors.joint, 255, LINE)
  }

  #addDot(point: Vec3, color: number): void {
    this.marks.bufferFor(SEGMENT).push(at.at(point).uniform(0), color, 255, DOT)
  }
}
