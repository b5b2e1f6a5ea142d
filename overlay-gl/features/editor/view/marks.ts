// The gutter's small shapes, which the font lacks. Each is painted a row of pixels at a time.
import type { Surface } from '../../../ui/surface.ts'

/** Where a row starts and ends, as shares of the size. `y` runs from -1 at the top to 1 at the bottom. */
type Outline = (y: number) => [from: number, to: number]

const centred = (width: number): [number, number] => [(1 - width) / 2, (1 + width) / 2]

export const DISC: Outline = (y) => centred(Math.sqrt(1 - y * y))
export const DIAMOND: Outline = (y) => centred(1 - Math.abs(y))
export const ARROW: Outline = (y) => [0, 0.8 * (1 - Math.abs(y))]

export function paintMark(surface: Surface, outline: Outline, x: number, y: number, size: number, rgb: number): void {
  for (let row = 0; row < size; row++) {
    const [from, to] = outline((2 * row + 1) / size - 1).map((share) => share * size)
    const left = Math.ceil(from)
    const right = Math.floor(to)
    surface.rect(x + left, y + row, right - left, 1, rgb)
    // The pixels that the edges cut are partly covered.
    surface.rect(x + left - 1, y + row, 1, 1, rgb, Math.round(255 * (left - from)))
    surface.rect(x + right, y + row, 1, 1, rgb, Math.round(255 * (to - right)))
  }
}
