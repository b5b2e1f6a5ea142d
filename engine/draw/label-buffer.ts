import type { Placement } from './placement.ts'

export interface Label {
  x: number
  y: number
  z: number
  text: string
  rgb: number
  alpha: number
  /** True when x and y are CSS pixels from the canvas's top left, and not a point of the world. */
  onScreen: boolean
}

/** Text to draw. The label objects are kept and refilled. */
export class LabelBuffer {
  readonly labels: Label[] = []
  count = 0

  push(at: Placement, text: string, rgb: number, alpha: number, onScreen: boolean): void {
    this.labels[this.count] ??= { x: NaN, y: NaN, z: NaN, text, rgb, alpha, onScreen }
    const label = this.labels[this.count++]
    label.x = at.x
    label.y = at.y
    label.z = at.z
    label.text = text
    label.rgb = rgb
    label.alpha = alpha
    label.onScreen = onScreen
  }

  truncate(count: number): void {
    this.count = count
  }

  move(from: number, to: number): void {
    const spare = this.labels[to]
    this.labels[to] = this.labels[from]
    this.labels[from] = spare
  }

  same(a: number, b: number): boolean {
    const p = this.labels[a]
    const q = this.labels[b]
    return p.text === q.text && p.x === q.x && p.y === q.y && p.z === q.z && p.rgb === q.rgb
  }
}
