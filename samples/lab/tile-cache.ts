const TILE_BYTES = 256 * 256 * 4
const SLOTS = 24
/** A tile that was asked for this lately is still in use, and cannot be evicted. */
const PINNED_TICKS = 50

/** A least-recently-used pool of map tiles that is a little too small, as a game's streamer would be. */
export class TileCache {
  readonly name = 'map tiles'
  readonly budget = SLOTS * TILE_BYTES
  refused = 0
  /** The tick at which each tile was last asked for, the longest ago first. */
  readonly #usedAt = new Map<number, number>()

  get resident(): number {
    return this.#usedAt.size * TILE_BYTES
  }

  request(tile: number, tick: number): void {
    if (!this.#usedAt.delete(tile) && this.#usedAt.size === SLOTS) {
      const [[oldest, usedAt]] = this.#usedAt
      if (tick - usedAt < PINNED_TICKS) {
        this.refused++
        return
      }
      this.#usedAt.delete(oldest)
    }
    this.#usedAt.set(tile, tick)
  }
}
