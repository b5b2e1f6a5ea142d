import type { RowCursor } from './row-cursor.ts'

/** Rows that are painted again from a copy, without running the code that made them. */
export class StillRows {
  #words: Uint32Array = new Uint32Array(0)
  /** Where they were laid out. NaN while there is no copy. */
  #y = NaN
  #key: unknown
  #keyLasted = false
  #left = 0
  #limit = 0
  #height = 0
  #numbers = 0
  #status: string | null = null

  run<Ui>(cursor: RowCursor, content: (ui: Ui) => void, ui: Ui, key: unknown): void {
    const { quads, hits } = cursor.surface
    const { y, left, limit, status, numberIndex } = cursor
    if (cursor.transcript) {
      content(ui)
      return
    }
    const sameKey = key === this.#key
    const keysLast = sameKey || this.#keyLasted
    this.#key = key
    this.#keyLasted = sameKey
    if (sameKey && cursor.steady && !cursor.refresh && y === this.#y && left === this.#left && limit === this.#limit) {
      quads.append(this.#words)
      cursor.row(this.#height)
      cursor.numberIndex += this.#numbers
      cursor.status = this.#status ?? status
      return
    }
    const firstQuad = quads.count
    const firstHit = hits.count
    this.#y = NaN
    content(ui)
    // A key that changes on every frame would make a copy that is never used.
    if (!keysLast || !cursor.steady || hits.count > firstHit || cursor.hasWidgets) return
    const words = quads.copyIfLasting(firstQuad)
    if (!words) return
    this.#words = words
    this.#y = y
    this.#left = left
    this.#limit = limit
    this.#height = cursor.y - y
    this.#numbers = cursor.numberIndex - numberIndex
    this.#status = cursor.status === status ? null : cursor.status
  }
}
