// A replica is drawn a little in the past, between two updates, so that one which comes late does not show.
import { MathUtils } from 'three'
import type { Game } from '../../simulation/game.ts'
import { TRANSFORM_FIELDS } from '../../simulation/pose.ts'
import type { PoseSource } from '../../simulation/views.ts'
import { rowOf } from '../../simulation/world-frame.ts'
import { realNow } from '../../time/real-time.ts'
import { UPDATES_PER_SECOND } from '../messages.ts'
import type { RoomLink } from '../room-link.ts'

/** One update's interval, and 75 ms for jitter. */
const DELAY_MS = 2.5 * (1000 / UPDATES_PER_SECOND)
/** A drift from the room's time fades over this long. A greater one is skipped. */
const CATCH_UP_MS = 500
const KEPT_UPDATES = 16
const SIZE = TRANSFORM_FIELDS.length

interface Snapshot {
  readonly tick: number
  readonly arrivedMs: number
  readonly ids: Int32Array
  /** NaN for an entity with no Transform. */
  readonly poses: Float64Array
}

function readPose({ ids, poses }: Snapshot, id: number, out: Float64Array): boolean {
  const row = rowOf(ids, id)
  if (row < 0 || Number.isNaN(poses[row * SIZE])) return false
  for (let i = 0; i < SIZE; i++) out[i] = poses[row * SIZE + i]
  return true
}

export class Playback implements PoseSource {
  readonly #game: Game
  readonly #link: Pick<RoomLink, 'status'>
  readonly #now: () => number
  /** Their ticks rise. */
  #snapshots: Snapshot[] = []
  /** The room's tick that is drawn, with its fraction, and when that was. Null while the room stands still. */
  #playhead: { tick: number; ms: number } | null = null
  /** The first snapshot that is not before the playhead. */
  #next = 0

  constructor(game: Game, link: Pick<RoomLink, 'status'>, now: () => number = realNow) {
    this.#game = game
    this.#link = link
    this.#now = now
  }

  /** Call after each update. */
  keep(): void {
    const { ids, views, tickCount: tick } = this.#game
    const last = this.#snapshots.at(-1)
    if (!last || tick < last.tick || this.#still) {
      this.#snapshots = []
      this.#playhead = null
    }
    // An edit changes the poses of a tick, and says nothing of the room's time.
    const arrivedMs = this.#snapshots.at(-1)?.tick === tick ? this.#snapshots.pop()!.arrivedMs : this.#now()
    this.#snapshots.push({ tick, arrivedMs, ids: ids.list.ids, poses: views.readAll(ids.list.ids) })
    if (this.#snapshots.length > KEPT_UPDATES) this.#snapshots.shift()
  }

  advance(): number {
    if (this.#still) this.#snapshots = this.#snapshots.slice(-1)
    const snapshots = this.#snapshots
    if (snapshots.length < 2) {
      this.#playhead = null
      this.#next = 0
      return 1
    }
    const tick = this.#movePlayhead(snapshots.at(-1)!)
    this.#next = 1
    while (this.#next < snapshots.length - 1 && snapshots[this.#next].tick < tick) this.#next++
    const from = snapshots[this.#next - 1].tick
    return MathUtils.clamp((tick - from) / (snapshots[this.#next].tick - from), 0, 1)
  }

  read(id: number, from: Float64Array, to: Float64Array): boolean {
    const snapshots = this.#snapshots
    // An entity that is newer than the playhead waits where it was first seen.
    for (let i = this.#next; i < snapshots.length; i++) {
      if (!readPose(snapshots[i], id, to)) continue
      if (i === 0 || !readPose(snapshots[i - 1], id, from)) from.set(to)
      return true
    }
    return false
  }

  get #still(): boolean {
    const { paused, hold, speed } = this.#link.status
    return paused || hold !== '' || speed === 0
  }

  #movePlayhead(latest: Snapshot): number {
    const ms = this.#now()
    const ticksPerMs = this.#link.status.speed / (1000 * this.#game.tickDuration)
    // In slow motion, ticks are further apart than updates.
    const delay = Math.max(DELAY_MS * ticksPerMs, 1 + (DELAY_MS * ticksPerMs) / 2)
    const wanted = latest.tick + (ms - latest.arrivedMs) * ticksPerMs - delay
    const playhead = this.#playhead ?? { tick: wanted, ms }
    const elapsedMs = ms - playhead.ms
    playhead.tick += elapsedMs * ticksPerMs
    const drift = wanted - playhead.tick
    const skips = Math.abs(drift) > CATCH_UP_MS * ticksPerMs
    playhead.tick += skips ? drift : drift * Math.min(1, elapsedMs / CATCH_UP_MS)
    playhead.ms = ms
    this.#playhead = playhead
    return playhead.tick
  }
}
