import type { World } from 'koota'
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three'
import { slotOf } from '../base/koota-slots.ts'
import type { EntityIds } from './entity-ids.ts'
import { ROTATION, TRANSFORM_FIELDS } from './pose.ts'
import { getStore } from './koota.ts'
import { Transform } from './traits.ts'
import { rowOf, type WorldFrame } from './world-frame.ts'

/** A longer move in one tick, or on a replica in one update, is a teleport, and is not interpolated. */
const TELEPORT_METRES = 5

const now = new Float64Array(TRANSFORM_FIELDS.length)
const from = new Vector3()
const to = new Vector3()
const scale = new Vector3()
const turn = new Quaternion()
const placed = new Matrix4()
const inverse = new Matrix4()

/** Gives the two poses to draw an entity between, in place of its last two ticks. */
export interface PoseSource {
  /** Moves on to the present time. Returns how much of the way from the first pose to the second to show. */
  advance(): number
  /** False for an entity of which it has no pose. */
  read(id: number, from: Float64Array, to: Float64Array): boolean
}

/** The three.js object of each entity that has one, placed between its last two ticks. */
export class Views {
  readonly objects = new Map<number, { readonly object: Object3D; readonly before: Float64Array }>()
  readonly idOf = new WeakMap<Object3D, number>()
  /** A recorded frame to show in place of the present. */
  showing: WorldFrame | null = null
  /** Set on a replica, which runs no tick. */
  source: PoseSource | null = null
  readonly #world: World
  readonly #ids: EntityIds

  constructor(world: World, ids: EntityIds) {
    this.#world = world
    this.#ids = ids
  }

  add(id: number, object: Object3D): () => void {
    const view = { object, before: new Float64Array(TRANSFORM_FIELDS.length).fill(NaN) }
    this.objects.set(id, view)
    this.idOf.set(object, id)
    if (this.#read(id, now)) this.#place(object, now, 1)
    return () => {
      if (this.objects.get(id) === view) this.objects.delete(id)
    }
  }

  /** Call before each tick. */
  keepPoses(): void {
    for (const [id, { before }] of this.objects) this.#read(id, before)
  }

  /** The present poses of these entities, one after another, with NaN for one that has none. */
  readAll(ids: Int32Array): Float64Array {
    const poses = new Float64Array(ids.length * now.length).fill(NaN)
    for (let i = 0; i < ids.length; i++) if (this.#read(ids[i], now)) poses.set(now, i * now.length)
    return poses
  }

  /** `share` is how much of the way from the last tick's pose to the present one to show. */
  sync(share: number): void {
    const past = this.showing?.tables.get(Transform)
    const source = share < 1 && !past ? this.source : null
    const sourceShare = source?.advance() ?? 1
    for (const [id, { object, before }] of this.objects) {
      if (source?.read(id, before, now)) {
        this.#place(object, before, sourceShare)
        continue
      }
      const row = past ? rowOf(past.ids, id) : -1
      if (row >= 0)
        for (let i = 0; i < TRANSFORM_FIELDS.length; i++) now[i] = past!.columns[TRANSFORM_FIELDS[i]][row] as number
      if (row >= 0 || this.#read(id, now)) this.#place(object, before, past ? 1 : share)
    }
  }

  #read(id: number, out: Float64Array): boolean {
    const entity = this.#ids.get(id)
    if (!entity?.has(Transform)) return false
    const store = getStore(this.#world, Transform)
    for (let i = 0; i < TRANSFORM_FIELDS.length; i++) out[i] = store[TRANSFORM_FIELDS[i]][slotOf(entity)]
    return true
  }

  #place({ position, quaternion, parent }: Object3D, before: Float64Array, share: number): void {
    position.fromArray(now)
    quaternion.fromArray(now as never, ROTATION)
    if (share < 1 && from.fromArray(before).distanceTo(position) < TELEPORT_METRES) {
      position.lerp(from, 1 - share)
      quaternion.slerp(turn.fromArray(before as never, ROTATION), 1 - share)
    }
    if (!parent || 'isScene' in parent) return
    // A transform is in the world, also for an entity that is written inside another.
    parent.updateWorldMatrix(true, false)
    placed.compose(position, quaternion, to.setScalar(1)).premultiply(inverse.copy(parent.matrixWorld).invert())
    placed.decompose(position, quaternion, scale)
  }
}
