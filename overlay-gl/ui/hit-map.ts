export interface Box {
  x: number
  y: number
  width: number
  height: number
}

/** One press of a pointer, in device pixels. `box` is what it pressed, as that lay then. */
export interface Grip {
  readonly box: Box
  readonly startX: number
  readonly startY: number
  readonly touch: boolean
  x: number
  y: number
}

/** What a painted box does with the pointer. */
export interface Target {
  /** Which moves are its own: all, those of a mouse, or also a finger's if sideways. Other moves of a finger scroll. */
  readonly drags?: 'always' | 'mouse' | 'sideways' | undefined
  readonly tip?: string
  click?(grip: Grip): void
  drag?(grip: Grip): void
  /** A drag has ended. With no grip, it was broken off. */
  drop?(grip: Grip | null): void
  /** Returns whether it has anything to scroll. */
  scroll?(pixels: number): boolean
}

export interface Region extends Box {
  target: Target
  /** The rows of it that can be hit, once it is clipped. */
  top: number
  bottom: number
}

export const contains = (box: Box, x: number, y: number): boolean =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height

/** The boxes of the last paint that take the pointer, back to front. The objects are kept and refilled. */
export class HitMap {
  count = 0
  readonly #regions: Region[] = []

  add(x: number, y: number, width: number, height: number, target: Target): void {
    const region = (this.#regions[this.count++] ??= { x, y, width, height, target, top: 0, bottom: 0 })
    region.x = x
    region.y = region.top = y
    region.width = width
    region.height = height
    region.bottom = y + height
    region.target = target
  }

  /** Cuts the regions from `index` on to the rows from `top` to `bottom`, and then moves them down by `dy`. */
  place(index: number, top: number, bottom: number, dy: number): void {
    for (let i = index; i < this.count; i++) {
      const region = this.#regions[i]
      region.y += dy
      region.top = Math.max(region.top, top) + dy
      region.bottom = Math.min(region.bottom, bottom) + dy
    }
  }

  has(target: Target | null): boolean {
    return this.#regions.some((region, i) => i < this.count && region.target === target && region.bottom > region.top)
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
