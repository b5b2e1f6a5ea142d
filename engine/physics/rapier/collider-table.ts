import type { World } from '@dimforge/rapier3d-compat'
import { Placement, type Vec3 } from '../../draw/placement.ts'
import { packStyle, RECORD_WORDS, type ShapeBuffer } from '../../draw/shape-buffer.ts'
import { ShapeLayer } from '../../draw/shape-layer.ts'
import { Motion, State, STATES, type TrackedCollider } from './tracked-collider.ts'

const LINE = packStyle(2)
/** A row's flags: what has to be asked on each frame, and how. */
const DYNAMIC = 1
const MOVING = 2
const OFFSET = 4

const at = new Placement()
const pose = new Float32Array(4)

/**
 * The drawn colliders, a row each. The rows are flat arrays and poses go straight into the GPU records, because at
 * thousands of bodies the frame's cost is the objects it has to visit.
 */
export class ColliderTable {
  readonly layer = new ShapeLayer()
  /** Colliders in each `State`. */
  readonly counts = new Uint32Array(STATES.length + 1)
  asBoundsCount = 0
  rows: readonly TrackedCollider[] = []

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
    const rows = (this.rows = colliders.every(isEnabled) ? colliders : colliders.filter(isEnabled))
    if (rows.length > this.#flags.length) {
      this.#records = new Uint32Array(rows.length * 2)
      this.#handles = new Float64Array(rows.length * 2)
      this.#flags = new Uint8Array(rows.length * 2)
      this.#states = new Uint8Array(rows.length * 2)
    }
    this.layer.clear()
    this.counts.fill(0)[State.disabled] = colliders.length - rows.length
    this.asBoundsCount = 0
    this.#active = NaN
    this.#buffers.length = rows.length
    for (let i = 0; i < rows.length; i++) {
      const { outline, body, motion, local } = rows[i]
      const buffer = (this.#buffers[i] = this.layer.bufferFor(outline.wire))
      const asleep = motion === Motion.dynamic && body!.isSleeping()
      this.#records[i] = buffer.count
      this.#handles[i] = body?.handle ?? 0
      this.#flags[i] =
        (motion === Motion.dynamic ? DYNAMIC : 0) | (motion && !asleep ? MOVING : 0) | (local ? OFFSET : 0)
      this.counts[(this.#states[i] = rows[i].state(asleep))]++
      if (outline.asBounds) this.asBoundsCount++
      buffer.push(rows[i].place(at), this.#colors[this.#states[i]], 255, LINE)
    }
  }

  /** Reads the poses of what moves, and notices what has fallen asleep or woken. */
  follow(world: World): void {
    const { raw } = world.bodies
    // 0.21 can write a pose into an array. 0.19 allocates for each, whichever way it is asked.
    const direct = raw.rbTranslation.length === 2
    const flags = this.#flags
    const handles = this.#handles
    const askSleepers = this.#anyMayHaveWoken(world)
    let moved = false
    for (let i = 0, count = this.rows.length; i < count; i++) {
      const flag = flags[i]
      if (!(flag & MOVING) && !askSleepers) continue
      if (flag & DYNAMIC && raw.rbIsSleeping(handles[i]) === ((flag & MOVING) !== 0)) this.#flip(i)
      else if (!(flag & MOVING)) continue
      else if (flag & OFFSET || !direct) this.#reread(i)
      else {
        const { floats } = this.#buffers[i]
        const word = this.#records[i] * RECORD_WORDS
        raw.rbTranslation(handles[i], pose)
        floats[word] = pose[0]
        floats[word + 1] = pose[1]
        floats[word + 2] = pose[2]
        raw.rbRotation(handles[i], pose)
        floats[word + 12] = pose[0]
        floats[word + 13] = pose[1]
        floats[word + 14] = pose[2]
        floats[word + 15] = pose[3]
        moved = true
      }
    }
    if (moved) for (const buffer of this.layer.buffers) buffer.revision++
  }

  /** Reads one row again, moving or not. */
  refresh(row: number): void {
    const flag = this.#flags[row]
    if (flag & DYNAMIC && this.rows[row].body!.isSleeping() === ((flag & MOVING) !== 0)) this.#flip(row)
    else this.#reread(row)
  }

  /** While most bodies sleep, counting the active ones is cheaper than asking each sleeper. */
  #anyMayHaveWoken(world: World): boolean {
    const before = this.#active
    const few = this.counts[State.awake] + this.counts[State.kinematic] < this.rows.length / 8
    this.#active = few ? 0 : NaN
    if (few) world.islands.forEachActiveRigidBodyHandle(this.#countActive)
    return this.#active !== before
  }

  readonly #countActive = (): void => {
    this.#active++
  }

  /** A row that has not moved causes no upload. */
  #reread(row: number): void {
    const buffer = this.#buffers[row]
    const spare = buffer.count
    buffer.push(this.rows[row].place(at), this.#colors[this.#states[row]], 255, LINE)
    buffer.count = spare
    if (buffer.same(spare, this.#records[row])) return
    buffer.move(spare, this.#records[row])
    buffer.revision++
  }

  isAwake(row: number): boolean {
    return this.#states[row] === State.awake
  }

  distanceSquared(row: number, point: Vec3): number {
    const { floats } = this.#buffers[row]
    const word = this.#records[row] * RECORD_WORDS
    return (floats[word] - point.x) ** 2 + (floats[word + 1] - point.y) ** 2 + (floats[word + 2] - point.z) ** 2
  }

  #flip(row: number): void {
    this.#flags[row] ^= MOVING
    this.counts[this.#states[row]]--
    this.counts[(this.#states[row] = this.rows[row].state(!(this.#flags[row] & MOVING)))]++
    this.#reread(row)
    // One that fell asleep can hide one that woke from the count.
    this.#active = NaN
  }
}

const isEnabled = (tracked: TrackedCollider): boolean => tracked.enabled
