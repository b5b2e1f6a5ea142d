import type { Collider, World } from '@dimforge/rapier3d-compat'
import { Box3, Matrix4, Quaternion, Vector3 } from 'three'
import { AXIS_COLORS } from '../../draw/line-shapes.ts'
import { Placement, type Vec3 } from '../../draw/placement.ts'
import { packStyle } from '../../draw/shape-buffer.ts'
import { ShapeLayer } from '../../draw/shape-layer.ts'
import { BOX, SEGMENT } from '../../draw/unit-wires.ts'
import { ColliderTable } from './collider-table.ts'
import { ContactReader } from './contact-reader.ts'
import { JointReader } from './joint-reader.ts'
import { STATES, TrackedCollider } from './tracked-collider.ts'
import { checkWorld } from './versions.ts'
import { WirePool } from '../wire-pool.ts'

export const PHYSICS_PARTS = ['colliders', 'contacts', 'joints', 'bounds', 'axes'] as const
export type PhysicsParts = Record<(typeof PHYSICS_PARTS)[number], boolean>
export type PhysicsColors = Record<(typeof STATES)[number] | 'contact' | 'joint' | 'bounds', number>

/**
 * Rapier has no event for a resize, a new sensor flag or the teleport of a resting body, so colliders are polled. A
 * small world has all of them read on each frame, and a large one a few per frame in rotation.
 */
const AUDIT_ALL_UP_TO = 256
const AUDITS_PER_FRAME = 8
const POSES_PER_FRAME = 32

const LINE = packStyle(2)
const THIN = packStyle(1)
const DOT = packStyle(7)
const ONE = new Vector3(1, 1, 1)
const at = new Placement()
const pose = new Placement()
const box = new Box3()
const matrix = new Matrix4()
const vector = new Vector3()
const turn = new Quaternion()

/** One Rapier world as wireframes. It only reads the world. */
export class PhysicsView {
  /** The colliders, which stay uploaded while nothing moves. */
  readonly table: ColliderTable
  /** Drawn under the colliders, whose state colours they would cover on any upright box. */
  readonly bounds = new ShapeLayer()
  /** Contacts, joints and axes. */
  readonly marks = new ShapeLayer()
  readonly contacts: ContactReader
  jointCount = 0

  readonly #colors: PhysicsColors
  readonly #joints = new JointReader()
  readonly #wires = new WirePool()
  #colliders: Collider[] = []
  #tracked: TrackedCollider[] = []
  #cursor = 0
  #listChanged = false
  #turn = 0
  #auditAll = true

  constructor(colors: PhysicsColors) {
    this.#colors = colors
    this.table = new ColliderTable(STATES.map((state) => colors[state]))
    this.contacts = new ContactReader((point) => this.marks.bufferFor(SEGMENT).push(point, colors.contact, 255, DOT))
  }

  /** Makes the next update read every collider in full. */
  invalidate(): void {
    this.#auditAll = true
  }

  update(world: World, parts: PhysicsParts, eye: Vec3): void {
    checkWorld(world)
    const { table } = this
    const listChanged = this.#syncList(world)
    const all = this.#auditAll || this.#tracked.length <= AUDIT_ALL_UP_TO
    const changed = this.#audit(all) || listChanged
    this.#auditAll = false
    this.#turn++
    if (changed || all) table.rebuild(this.#tracked)
    else {
      table.follow(world)
      const count = table.entries.length
      for (let n = Math.min(POSES_PER_FRAME, count); n > 0; n--)
        table.refresh((this.#turn * POSES_PER_FRAME + n) % count)
    }
    if (changed) {
      table.layer.prune()
      this.#wires.keepOnly(new Set(table.layer.buffers.map((buffer) => buffer.wire)))
    }

    this.bounds.clear()
    this.marks.clear()
    if (parts.bounds || parts.axes) for (const collider of table.entries) this.#writeExtras(collider, parts)
    if (parts.joints) this.jointCount = this.#joints.read(world, this.#writeJoint)
    if (parts.contacts) this.contacts.read(world, table, eye, changed || all)
  }

  /** Rapier's own list never holds a removed collider, so following it keeps dead handles away from the solver. */
  #syncList(world: World): boolean {
    this.#cursor = 0
    this.#listChanged = false
    world.forEachCollider(this.#compare)
    if (!this.#listChanged && this.#cursor === this.#colliders.length) return false

    const known = new Map(this.#tracked.map((tracked) => [tracked.collider, tracked]))
    this.#colliders = world.colliders.getAll()
    this.#tracked = this.#colliders
      .filter((collider) => collider.isValid())
      .map((collider) => known.get(collider) ?? new TrackedCollider(collider, this.#wires))
    return true
  }

  readonly #compare = (collider: Collider): void => {
    if (this.#colliders[this.#cursor++] !== collider) this.#listChanged = true
  }

  /** Returns whether the table must be built again. */
  #audit(all: boolean): boolean {
    const tracked = this.#tracked
    const count = all ? tracked.length : AUDITS_PER_FRAME
    let changed = false
    for (let n = 0; n < count; n++)
      changed = tracked[(this.#turn * count + n) % tracked.length].audit(this.#wires) || changed
    return changed
  }

  #writeExtras(tracked: TrackedCollider, parts: PhysicsParts): void {
    const { marks } = this
    tracked.place(pose)
    turn.set(pose.qx, pose.qy, pose.qz, pose.qw)
    if (parts.bounds) {
      box.copy(tracked.localBounds).applyMatrix4(matrix.compose(vector.copy(pose), turn, ONE))
      this.bounds
        .bufferFor(BOX)
        .push(at.at(box.getCenter(vector)).scale(box.getSize(vector)), this.#colors.bounds, 255, THIN)
    }
    for (let i = 0; parts.axes && i < 3; i++) {
      at.at(pose)
        .rotate(turn)
        .scale(vector.set(0, 0, 0).setComponent(i, 0.5))
      marks.bufferFor(SEGMENT).push(at, AXIS_COLORS[i], 255, LINE)
    }
  }

  readonly #writeJoint = (points: readonly Vector3[]): void => {
    const segments = this.marks.bufferFor(SEGMENT)
    for (let i = 0; i < 3; i++) segments.push(at.at(points[i]).towards(points[i + 1]), this.#colors.joint, 255, LINE)
    for (let i = 1; i < 3; i++) segments.push(at.at(points[i]).uniform(0), this.#colors.joint, 255, DOT)
  }
}
