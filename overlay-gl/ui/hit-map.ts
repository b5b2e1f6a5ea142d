export interface Box {
  x: number
  y: number
  width: number
  height: number
}

/** One press of a pointer, in device pixels. `box` is where the pressed target was when the press began. */
export interface Grip {
  readonly box: Box
  readonly startX: number
  readonly startY: number
  readonly touch: boolean
  /** Whether Ctrl, Cmd or Alt was down. */
  readonly modified: boolean
  x: number
  y: number
}

/** What a painted box does with the pointer. */
export interface Target {
  /**
   * Which drags it takes: all, a mouse's only, or a mouse's and a finger's sideways ones. Other finger drags scroll.
   */
  readonly drags?: 'always' | 'mouse' | 'sideways' | undefined
  readonly tip?: string
  /** A press on it leaves the focus where it is. */
  readonly keepsFocus?: boolean
  click?(grip: Grip): void
  drag?(grip: Grip): void
  /** Called when a drag ends. The grip is null if the drag was cancelled. */
  drop?(grip: Grip | null): void
  /** Returns whether it has anything to scroll. */
  scroll?(pixels: number): boolean
}

interface Region extends Box {
  target: Target
  /** The range of y that can be hit, after clipping. */
  top: number
  bottom: number
}

export const contains = (box: Box, x: number, y: number): boolean =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height

export const overlaps = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

/** The boxes of the last paint that take the pointer, back to front. The objects are kept and refilled. */
export class HitMap {
  count = 0
  readonly #regions: Region[] = []

  add(x: number, y: number, width: number, height: number, target: Target): void {
    this.#regions[this.count] ??= { x, y, width, height, target, top: 0, bottom: 0 }
    const region = this.#regions[this.count++]
    region.x = x
    region.y = y
    region.top = y
    region.width = width
    region.height = height
    region.bottom = y + height
    region.target = target
  }

  /** Clips the regions from `index` on to the range of y from `top` to `bottom`, then moves them down by `dy`. */
  place(index: number, top: number, bottom: number, dy: number): void {
    for (let i = index; i < this.count; i++) {
      const region = this.#regions[i]
      region.y += dy
      region.top = Math.max(region.top, top) + dy
      region.bottom = Math.min(region.bottom, bottom) + dy
    }
  }

  /** Where a target is, if any of it is in sight. */
  regionOf(target: Target | null): Region | undefined {
    return this.#regions.find((region, i) => i < this.count && region.target === target && region.bottom > region.top)
  }

  /** The frontmost region at a point whose target passes the test. */
  find(x: number, y: number, test: (target: Target) => unknown): Region | undefined {
    for (let i = this.count - 1; i >= 0; i--) {
      const region = this.#regions[i]
      if (y >= region.top && y < region.bottom && contains(region, x, y) && test(region.target)) return region
    }
    return undefined
  }
}
