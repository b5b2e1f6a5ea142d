import { Lifetime } from '../../draw/channel.ts'
import type { Sweepable } from '../../draw/deadlines.ts'
import { sharedStore as store } from '../../draw/shared-draw.ts'
import { Trails } from '../../draw/trails.ts'
import type { Game, TickObserver } from '../../simulation/game.ts'
import { TIME_SLACK_SECONDS } from '../../time/checks.ts'
import { type Mark, MAX_MARK_BYTES, writeMark, writeShapes } from './format.ts'
import { labelMark, shapeMark } from './store-marks.ts'

interface Kept {
  readonly channel: number
  /** Null for one that did not fit. */
  readonly bytes: Uint8Array | null
  /** More than one only where they did not fit. */
  readonly count: number
  readonly endSeconds: number
  /** A timed shape is sent at least once, however short it is. */
  owed: boolean
}

const sizeOf = (kept: readonly Kept[]): number => kept.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0)
const same = (a: Uint8Array, b: Uint8Array): boolean => a.length === b.length && a.every((byte, i) => byte === b[i])

/** How long the count of timed shapes that did not fit is reported at most, so that those counts cannot pile up. */
const DROP_REPORT_SECONDS = 3

/**
 * Keeps what a game's systems draw: the last tick's shapes, and the timed ones that have not ended. All pens of a process
 * share one store, so it borrows that for each tick and leaves it empty.
 */
export class ShapeWriter implements TickObserver {
  readonly #game: Game
  readonly #trails = new Trails()
  #ofTick: Kept[] = []
  #timed: Kept[] = []
  #seconds = 0
  #problem = ''
  #notFinite = ''
  #taken: Uint8Array

  constructor(game: Game) {
    this.#game = game
    this.#taken = this.#write()
    game.observers = [...game.observers, this]
  }

  /** What `take` last gave, for a client that has missed it. */
  get latest(): Uint8Array {
    return this.#taken
  }

  /** The bytes of a `shapes` message, which replaces the one before. Null if they would be the same. */
  take(): Uint8Array | null {
    this.#dropEnded()
    const bytes = this.#write()
    for (const kept of this.#timed) kept.owed = false
    if (same(bytes, this.#taken)) return null
    this.#taken = bytes
    return bytes
  }

  dispose(): void {
    this.#game.observers = this.#game.observers.filter((other) => other !== this)
  }

  /** @internal */
  before(): void {
    const seconds = (this.#game.tickCount + 1) * this.#game.tickDuration
    // The game was restarted.
    if (seconds <= this.#seconds) this.#timed = []
    this.#seconds = seconds
    store.activate()
    store.time = seconds
    store.trails = this.#trails
    store.open(Lifetime.tick)
  }

  /** @internal */
  after(): void {
    this.#dropEnded()
    // The tick's own shapes come first, so that a long trail cannot crowd them out.
    this.#ofTick = this.#collect(Lifetime.tick, MAX_MARK_BYTES)
    this.#timed.push(...this.#collect(Lifetime.timed, MAX_MARK_BYTES - sizeOf(this.#timed)))
    store.dropReport = ''
    store.reportDrops()
    this.#notFinite = store.dropReport
    this.#problem = store.problem || this.#problem
    store.open(Lifetime.timed)
    store.open(Lifetime.tick)
    store.close()
    Object.assign(store, { active: false, room: 0, problem: '', dropReport: '' })
  }

  #dropEnded(): void {
    this.#timed = this.#timed.filter(({ owed, endSeconds }) => owed || endSeconds > this.#seconds + TIME_SLACK_SECONDS)
  }

  #collect(lifetime: Lifetime, room: number): Kept[] {
    const found: Kept[] = []
    let dropped = 0
    for (const [channel, { layers, deadlines }] of store.channels.entries()) {
      const keep = (buffer: Sweepable, markAt: (index: number) => Mark): void => {
        for (let i = 0; i < buffer.count; i++) {
          const bytes = dropped === 0 ? writeMark(markAt(i)) : null
          if (!bytes || bytes.length > room) {
            dropped += buffer.count - i
            return
          }
          room -= bytes.length
          found.push({ channel, bytes, count: 1, endSeconds: deadlines.get(buffer)?.ends[i] ?? 0, owed: true })
        }
      }
      const { buffers, labels } = layers[lifetime]
      keep(labels, (i) => labelMark(channel, labels.labels[i]))
      for (const buffer of buffers) keep(buffer, (i) => shapeMark(channel, buffer, i))
    }
    const endSeconds = this.#seconds + DROP_REPORT_SECONDS
    if (dropped > 0) found.push({ channel: 0, bytes: null, count: dropped, endSeconds, owed: false })
    return found
  }

  #write(): Uint8Array {
    const channels = new Map<number, string>()
    const marks: Uint8Array[] = []
    let room = MAX_MARK_BYTES
    let dropped = 0
    for (const { channel, bytes, count } of [...this.#ofTick, ...this.#timed]) {
      if (bytes && bytes.length <= room) {
        room -= bytes.length
        marks.push(bytes)
        channels.set(channel, store.channels[channel].name)
      } else dropped += count
    }
    return writeShapes({ channels, dropped, problem: this.#notFinite || this.#problem }, marks)
  }
}
