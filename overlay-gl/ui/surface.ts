import { bakedGlyph } from '../pass/font/baked-font.ts'
import { FIRST_IMAGE, type Image, QuadBatch } from './quad-batch.ts'
import { cellsOf, fitCells } from './text-cells.ts'
import { Metrics } from './theme.ts'

const MISSING_GLYPH = bakedGlyph('□'.charCodeAt(0))

/** What all of the overlay's flat parts are painted on. Positions and sizes are whole device pixels. */
export class Surface {
  readonly quads = new QuadBatch()
  readonly metrics = new Metrics()
  width = 0
  height = 0

  begin(width: number, height: number, scale: number): void {
    this.width = width
    this.height = height
    this.metrics.set(scale)
    this.quads.count = 0
    if (this.quads.images.length > 0) this.quads.images.length = 0
  }

  rect(x: number, y: number, width: number, height: number, rgb: number, alpha = 255): void {
    if (width > 0 && height > 0) this.quads.push(x, y, width, height, rgb, alpha, 0)
  }

  image(image: Image, x: number, y: number, width: number, height: number): void {
    this.quads.push(x, y, width, height, 0, 0, FIRST_IMAGE + this.quads.images.push(image) - 1)
  }

  /** Paints one line, ending in an ellipsis if it is longer than `maxCells`. Returns the cells it took. */
  text(text: string, x: number, y: number, rgb: number, maxCells = 0x7fff, alpha = 255): number {
    if (maxCells < 1) return 0
    const shown = cellsOf(text) > maxCells ? `${fitCells(text, maxCells - 1)}…` : text
    const { cell, line } = this.metrics
    for (let i = 0; i < shown.length; i++) {
      const code = shown.charCodeAt(i)
      if (code > 32) this.quads.push(x + i * cell, y, cell, line, rgb, alpha, bakedGlyph(code) || MISSING_GLYPH)
    }
    return shown.length
  }

  /** Paints one line that ends at `right`. Returns the cells it took. */
  textRight(text: string, right: number, y: number, rgb: number, maxCells: number): number {
    return this.text(text, right - Math.min(cellsOf(text), maxCells) * this.metrics.cell, y, rgb, maxCells)
  }
}
