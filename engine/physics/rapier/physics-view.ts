import type { Collider, World } from '@dimforge/rapier3d-compat'
import { Placement, type Vec3 } from '../../draw/placement.ts'
import type { ShapeLayer } from '../../draw/shape-layer.ts'
import { boundsNotes, localBounds } from '../outline.ts'
import type { PhysicsParts } from '../parts.ts'
import { type PhysicsColors, STATES } from '../states.ts'
import { WirePool } from '../wire-pool.ts'
import { WorldMarks } from '../world-marks.ts'
import type { WorldPicture, WorldView } from '../world-view.ts'
import { ColliderTable } from './collider-table.ts'
import { ContactReader } from './contact-reader.ts'
import { JointReader } from './joint-reader.ts'
import { TrackedCollider } from './tracked-collider.ts'
import { checkWorld } from './versions.ts'

/**
 * Rapier has no event for a resize, a new sensor flag or the teleport of a resting body, so colliders are polled. A
 * small world has all of them read on each frame, and a large one a few per frame in rotation.
 */
const AUDIT_ALL_UP_TO = 256
const AUDITS_PER_FRAME = 8
const POSES_PER_FRAME = 32

const LAG_NOTE = 'Rapier before 0.18 moves colliders to their bodies only in a step.'
const pose = new Placement()

/** One Rapier world as wireframes. It only reads the world. */
export class PhysicsView implements WorldView {
  /** The colliders, which stay uploaded while nothing moves. */
  readonly table: ColliderTable
  readonly #world: World
  readonly #marks: WorldMarks
  readonly #contacts: ContactReader
  readonly #joints = new JointReader()
  readonly #wires = new WirePool()
  #colliders: Collider[] = []
  #tracked: TrackedCollider[] = []
  #cursor = 0
  #listChanged = false
  #turn = 0
  #auditAll = true

  constructor(world: World, colors: PhysicsColors) {
    this.#world = world
    this.table = new ColliderTable(STATES.map((state) => colors[state]))
    this.#marks = new WorldMarks(colors)
    this.#contacts = new ContactReader(this.#marks.addContact)
  }

  invalidate(): void {
    this.#auditAll = true
  }

  drawAlone(colliders: ReadonlySet<unknown>, layer: ShapeLayer): void {
    this.table.drawAlone(colliders, layer)
  }

  update(parts: PhysicsParts, eye: Vec3, steps: number | null): WorldPicture {
    const world = this.#world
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

    const marks = this.#marks
    const contacts = this.#contacts
    marks.clear()
    if (parts.bounds || parts.axes)
      for (const tracked of table.entries) marks.addExtras(tracked.place(pose), localBounds(tracked.outline), parts)
    const joints = parts.joints ? { count: this.#joints.read(world, marks.addJoint) } : null
    if (parts.contacts) contacts.read(world, table, eye, changed || all)
    const lags = steps === 0 && table.entries[0]?.followsBody === false
    return {
      layers: { bounds: marks.bounds, colliders: table.layer, marks: marks.marks },
      counts: [...table.counts],
      contacts: parts.contacts ? { count: contacts.count, complete: contacts.complete } : null,
      joints,
      notes: [...boundsNotes(table.asBoundsCount), ...(lags ? [LAG_NOTE] : [])],
    }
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
}
