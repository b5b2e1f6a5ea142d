import { type Box, overlaps } from './hit-map.ts'

/** The boxes of the panels, the notices and the console in the last paint. The objects are kept and refilled. */
export class Plates {
  count = 0
  readonly #boxes: Box[] = []

  get list(): Box[] {
    return this.#boxes.slice(0, this.count)
  }

  add(x: number, y: number, width: number, height: number): void {
    this.#boxes[this.count] ??= { x, y, width, height }
    const box = this.#boxes[this.count++]
    box.x = x
    box.y = y
    box.width = width
    box.height = height
  }

  /** The first one that overlaps a box. */
  over(box: Box): Box | undefined {
    for (let i = 0; i < this.count; i++) if (overlaps(this.#boxes[i], box)) return this.#boxes[i]
    return undefined
  }
}
