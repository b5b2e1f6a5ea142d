import type { World } from '@dimforge/rapier3d-compat'
import { Placement, type Vec3 } from '../../draw/placement.ts'
import { packStyle, type ShapeBuffer } from '../../draw/shape-buffer.ts'
import { ShapeLayer } from '../../draw/shape-layer.ts'
import { State, STATES } from '../states.ts'
import { readRotation, readTranslation } from './pose-reader.ts'
import { Motion, type TrackedCollider } from './tracked-collider.ts'

const LINE = packStyle(2)
/** A collider's flags say what must be read from Rapier on each frame, and how. */
const DYNAMIC = 1
const MOVING = 2
/** Its pose is not simply its body's. */
const OFFSET = 4

const at = new Placement()
const pose = new Float32Array(4)

/**
 * The colliders that are drawn. Their data is kept in flat arrays and poses go straight into the GPU records, because
 * with thousands of bodies most of a frame's cost is visiting objects.
 */
export class ColliderTable {
  readonly layer = new ShapeLayer()
  /** Colliders in each `State`. */
  readonly counts = new Uint32Array(STATES.length + 1)
  asBoundsCount = 0
  entries: readonly TrackedCollider[] = []

  readonly #colors: readonly number[]
  readonly #buffers: ShapeBuffer[] = []
  #records = new Uint32Array(0)
  #handles = new Float64Array(0)
  #flags = new Uint8Array(0)
  #states = new Uint8Array(0)
  /** How many bodies Rapier last had active, or NaN if they were not counted. */
  #active = NaN

  /** `colors` has one for each `State`. */
  constructor(colors: readonly number[]) {
    this.#colors = colors
  }

  rebuild(colliders: readonly TrackedCollider[]): void {
    const entries = colliders.every(isEnabled) ? colliders : colliders.filter(isEnabled)
    this.entries = entries
    if (entries.length > this.#flags.length) {
      this.#records = new Uint32Array(entries.length * 2)
      this.#handles = new Float64Array(entries.length * 2)
      this.#flags = new Uint8Array(entries.length * 2)
      this.#states = new Uint8Array(entries.length * 2)
    }
    this.layer.clear()
    this.counts.fill(0)
    this.counts[State.disabled] = colliders.length - entries.length
    this.asBoundsCount = 0
    this.#active = NaN
    this.#buffers.length = entries.length
    for (let i = 0; i < entries.length; i++) {
      const { outline, body, motion, local, followsBody } = entries[i]
      const buffer = this.layer.bufferFor(outline.wire)
      this.#buffers[i] = buffer
      const asleep = motion === Motion.dynamic && body!.isSleeping()
      this.#records[i] = buffer.count
      this.#handles[i] = body?.handle ?? 0
      const offset = local !== null || !followsBody
      this.#flags[i] =
        (motion === Motion.dynamic ? DYNAMIC : 0) | (motion && !asleep ? MOVING : 0) | (offset ? OFFSET : 0)
      this.#states[i] = entries[i].state(asleep)
      this.counts[this.#states[i]]++
      if (outline.asBounds) this.asBoundsCount++
      buffer.push(entries[i].place(at), this.#colors[this.#states[i]], 255, LINE)
    }
  }

  /** Reads the poses of what moves, and notices what has fallen asleep or woken. */
  follow(world: World): void {
    const { raw } = world.bodies
    const flags = this.#flags
    const handles = this.#handles
    const askSleepers = this.#anyMayHaveWoken(world)
    let moved = false
    for (let i = 0, count = this.entries.length; i < count; i++) {
      const flag = flags[i]
      if (!(flag & MOVING) && !askSleepers) continue
      if (flag & DYNAMIC && raw.rbIsSleeping(handles[i]) === ((flag & MOVING) !== 0)) this.#toggleSleep(i)
      else if (!(flag & MOVING)) continue
      else if (flag & OFFSET) this.#reread(i)
      else {
        const buffer = this.#buffers[i]
        const record = this.#records[i]
        readTranslation(raw, handles[i], pose)
        buffer.setPosition(record, pose)
        readRotation(raw, handles[i], pose)
        buffer.setRotation(record, pose)
        moved = true
      }
    }
    if (moved) for (const buffer of this.layer.buffers) buffer.revision++
  }

  /** Reads one collider's pose and sleep state again, whether or not it moves. */
  refresh(index: number): void {
    const flag = this.#flags[index]
    if (flag & DYNAMIC && this.entries[index].body!.isSleeping() === ((flag & MOVING) !== 0)) this.#toggleSleep(index)
    else this.#reread(index)
  }

  /** While most bodies sleep, counting the active ones is cheaper than asking each sleeper. */
  #anyMayHaveWoken(world: World): boolean {
    const before = this.#active
    const few = this.counts[State.awake] + this.counts[State.kinematic] < this.entries.length / 8
    this.#active = few ? 0 : NaN
    if (few) world.islands.forEachActiveRigidBodyHandle(this.#countActive)
    return this.#active !== before
  }

  readonly #countActive = (): void => {
    this.#active++
  }

  /**
   * Rewrites a collider's record. It builds the new one in a spare slot first, so an unchanged one causes no upload.
   */
  #reread(index: number): void {
    const buffer = this.#buffers[index]
    const spare = buffer.count
    buffer.push(this.entries[index].place(at), this.#colors[this.#states[index]], 255, LINE)
    buffer.count = spare
    if (buffer.same(spare, this.#records[index])) return
    buffer.move(spare, this.#records[index])
    buffer.revision++
  }

  drawAlone(colliders: ReadonlySet<unknown>, layer: ShapeLayer): void {
    for (let i = 0; i < this.entries.length; i++) {
      const tracked = this.entries[i]
      if (colliders.has(tracked.collider) && tracked.collider.isValid())
        layer.bufferFor(tracked.outline.wire).push(tracked.place(at), this.#colors[this.#states[i]], 255, LINE)
    }
  }

  isAwake(index: number): boolean {
    return this.#states[index] === State.awake
  }

  distanceSquared(index: number, point: Vec3): number {
    return this.#buffers[index].distanceSquared(this.#records[index], point)
  }

  #toggleSleep(index: number): void {
    this.#flags[index] ^= MOVING
    this.counts[this.#states[index]]--
    this.#states[index] = this.entries[index].state(!(this.#flags[index] & MOVING))
    this.counts[this.#states[index]]++
    this.#reread(index)
    // If one body fell asleep while another woke, the active count is unchanged, so check every sleeper next time.
    this.#active = NaN
  }
}

const isEnabled = (tracked: TrackedCollider): boolean => tracked.enabled
