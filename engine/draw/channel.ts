import { Deadlines, type Sweepable } from './deadlines.ts'
import { ShapeLayer } from './shape-layer.ts'
import { SHORT_BOX } from './unit-wires.ts'

/** How long a shape stays. Each value is an index into a channel's layers. */
export const Lifetime = {
  /** Until the clock's next tick starts. */
  tick: 0,
  /** Until the next step of a physics loop that runs beside the clock, as @react-three/rapier's does. */
  physicsStep: 1,
  timed: 2,
  frame: 3,
  /** Until a framework's frame callbacks next run, which in a pause they do not. */
  callbacks: 4,
  /** Until the panels next run. They draw here, since they also run for repaints between the game's frames. */
  scratch: 5,
} as const
export type Lifetime = (typeof Lifetime)[keyof typeof Lifetime]
export const LIFETIME_COUNT = 6

/** A named group of shapes with one switch. It records while off, so it can be switched on in a pause. */
export class Channel {
  readonly name: string
  on = true
  readonly layers = Array.from({ length: LIFETIME_COUNT }, () => new ShapeLayer())
  /** Each layer's buffer of short box records. Pens hold direct references to these. */
  readonly boxes = this.layers.map((layer) => layer.bufferFor(SHORT_BOX))
  readonly deadlines = new Map<Sweepable, Deadlines>()

  constructor(name: string) {
    this.name = name
  }

  get count(): number {
    return this.layers.reduce((sum, layer) => sum + layer.count, 0)
  }

  /** Sets when the entry that was just pushed to `buffer` ends. */
  endAt(buffer: Sweepable, endSeconds: number): void {
    let deadlines = this.deadlines.get(buffer)
    if (!deadlines) {
      deadlines = new Deadlines(buffer)
      this.deadlines.set(buffer, deadlines)
    }
    deadlines.add(endSeconds)
  }

  /** Removes the timed shapes that have ended, and returns their count. */
  sweep(nowSeconds: number): number {
    let removed = 0
    if (this.deadlines.size > 0) for (const deadlines of this.deadlines.values()) removed += deadlines.sweep(nowSeconds)
    return removed
  }

  /** Drops every shape and its storage. */
  release(): void {
    this.layers.forEach((layer, i) => layer.release(this.boxes[i]))
    this.deadlines.clear()
  }
}
