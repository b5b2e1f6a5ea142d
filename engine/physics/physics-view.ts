import type { Collider, World } from '@dimforge/rapier3d-compat'
import { Box3, Matrix4, Quaternion, Vector3 } from 'three'
import { AXIS_COLORS } from '../draw/line-shapes.ts'
import { Placement, type Vec3 } from '../draw/placement.ts'
import { packStyle } from '../draw/shape-buffer.ts'
import { ShapeLayer } from '../draw/shape-layer.ts'
import { BOX, SEGMENT } from '../draw/unit-wires.ts'
import { ContactReader } from './contact-reader.ts'
import { JointReader } from './joint-reader.ts'
import { State, STATES, TrackedCollider } from './tracked-collider.ts'
import { WirePool } from './wire-pool.ts'

export const PHYSICS_PARTS = ['colliders', 'contacts', 'joints', 'bounds', 'axes'] as const
export type PhysicsParts = Record<(typeof PHYSICS_PARTS)[number], boolean>
export type PhysicsColors = Record<(typeof STATES)[number] | 'contact' | 'joint' | 'bounds', number>

/**
 * Rapier has no event for a resize, a new sensor flag or a teleport of a resting body, so colliders are read in full
 * by turns: all of them each frame in a small world, and a few in a large one.
 */
export const AUDIT_ALL_UP_TO = 256
export const AUDITS_PER_FRAME = 32

const LINE = packStyle(2)
const THIN = packStyle(1)
const DOT = packStyle(7)
const ONE = new Vector3(1, 1, 1)
const at = new Placement()
const box = new Box3()
const matrix = new Matrix4()
const vector = new Vector3()
const turn = new Quaternion()

/** One Rapier world as wireframes. It only reads the world. */
export class PhysicsView {
  /** Colliders, which stay uploaded while nothing moves, then the marks that are drawn over them. */
  readonly layers = [new ShapeLayer(), new ShapeLayer()] as const
  /** Colliders in each `State`. */
  readonly counts = new Uint32Array(STATES.length + 1)
  readonly contacts: ContactReader
  jointCount = 0
  asBoundsCount = 0

  readonly #colors: PhysicsColors
  readonly #stateColors: number[]
  readonly #joints = new JointReader()
  readonly #wires = new WirePool()
  #tracked: TrackedCollider[] = []
  #cursor = 0
  #listChanged = false
  #nextAudit = 0
  #auditAll = true
  #wiresChanged = false

  constructor(colors: PhysicsColors) {
    this.#colors = colors
    this.#stateColors = STATES.map((state) => colors[state])
    this.contacts = new ContactReader((point) =>
      this.layers[1].bufferFor(SEGMENT).push(point, colors.contact, 255, DOT),
    )
  }

  /** Makes the next update read every collider in full. */
  invalidate(): void {
    this.#auditAll = true
  }

  update(world: World, parts: PhysicsParts, eye: Vec3): void {
    let changed = this.#syncList(world)
    changed = this.#audit() || changed
    const tracked = this.#tracked
    for (let i = 0; i < tracked.length; i++) if (tracked[i].follow()) changed = true
    if (changed) this.#writeColliders(parts.colliders)

    this.layers[1].clear()
    if (parts.bounds || parts.axes) for (const collider of tracked) this.#writeExtras(collider, parts)
    if (parts.joints) this.jointCount = this.#joints.read(world, this.#writeJoint)
    if (parts.contacts) this.contacts.read(world, tracked, this.counts[State.awake], eye)
  }

  /** Rapier's own list never holds a removed collider, so following it keeps dead handles away from the solver. */
  #syncList(world: World): boolean {
    this.#cursor = 0
    this.#listChanged = false
    world.forEachCollider(this.#compare)
    if (!this.#listChanged && this.#cursor === this.#tracked.length) return false

    const known = new Map(this.#tracked.map((tracked) => [tracked.collider, tracked]))
    this.#tracked = world.colliders
      .getAll()
      .filter((collider) => known.has(collider) || collider.isValid())
      .map((collider) => known.get(collider) ?? new TrackedCollider(collider, this.#wires))
    return (this.#wiresChanged = true)
  }

  readonly #compare = (collider: Collider): void => {
    if (this.#tracked[this.#cursor++]?.collider !== collider) this.#listChanged = true
  }

  /** Returns whether anything may have changed. */
  #audit(): boolean {
    const tracked = this.#tracked
    const all = this.#auditAll || tracked.length <= AUDIT_ALL_UP_TO
    this.#auditAll = false
    let changed = all
    for (let n = all ? tracked.length : AUDITS_PER_FRAME; n > 0; n--) {
      const one = tracked[(this.#nextAudit = (this.#nextAudit + 1) % tracked.length)]
      const { state } = one
      const { x, y, z, qx, qy, qz } = one.at
      if (one.audit(this.#wires)) changed = this.#wiresChanged = true
      const { at } = one
      changed ||= state !== one.state || x !== at.x || y !== at.y || z !== at.z
      changed ||= qx !== at.qx || qy !== at.qy || qz !== at.qz
    }
    return changed
  }

  #writeColliders(shown: boolean): void {
    const layer = this.layers[0]
    const tracked = this.#tracked
    const colors = this.#stateColors
    const counts = this.counts.fill(0)
    layer.clear()
    this.asBoundsCount = 0
    for (let i = 0; i < tracked.length; i++) {
      const { state, outline, at } = tracked[i]
      counts[state]++
      if (state === State.disabled) continue
      if (outline.asBounds) this.asBoundsCount++
      if (shown) layer.bufferFor(outline.wire).push(at, colors[state], 255, LINE)
    }
    if (!this.#wiresChanged) return
    this.#wiresChanged = false
    layer.prune()
    this.#wires.keepOnly(new Set(layer.buffers.map((buffer) => buffer.wire)))
  }

  #writeExtras(tracked: TrackedCollider, parts: PhysicsParts): void {
    if (tracked.state === State.disabled) return
    const marks = this.layers[1]
    const pose = tracked.at
    turn.set(pose.qx, pose.qy, pose.qz, pose.qw)
    if (parts.bounds) {
      box.copy(tracked.localBounds).applyMatrix4(matrix.compose(vector.copy(pose), turn, ONE))
      marks.bufferFor(BOX).push(at.at(box.getCenter(vector)).scale(box.getSize(vector)), this.#colors.bounds, 255, THIN)
    }
    for (let i = 0; parts.axes && i < 3; i++) {
      at.at(pose)
        .rotate(turn)
        .scale(vector.set(0, 0, 0).setComponent(i, 0.5))
      marks.bufferFor(SEGMENT).push(at, AXIS_COLORS[i], 255, LINE)
    }
  }

  readonly #writeJoint = (points: readonly Vector3[]): void => {
    const segments = this.layers[1].bufferFor(SEGMENT)
    for (let i = 0; i < 3; i++) segments.push(at.at(points[i]).towards(points[i + 1]), this.#colors.joint, 255, LINE)
    for (let i = 1; i < 3; i++) segments.push(at.at(points[i]).uniform(0), this.#colors.joint, 255, DOT)
  }
}
