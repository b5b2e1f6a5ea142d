import { cellsOf, clustersOf, fitCells, isPlain } from '../../console/text-cells.ts'
import { bakedGlyph } from '../paint/font/baked-font.ts'
import type { GlyphSource } from '../paint/glyph-sheet.ts'
import { HitMap } from './hit-map.ts'
import { FIRST_IMAGE, type Image, QuadBatch } from '../paint/quad-batch.ts'
import { Plates } from './plates.ts'
import { Metrics } from './theme.ts'

const MISSING_CODE = '□'.charCodeAt(0)

/** What all of the overlay's flat parts are painted on. Positions and sizes are whole device pixels. */
export class Surface {
  readonly quads = new QuadBatch()
  readonly hits = new HitMap()
  readonly plates = new Plates()
  readonly metrics = new Metrics()
  width = 0
  height = 0
  readonly #glyphs: GlyphSource | undefined

  constructor(glyphs?: GlyphSource) {
    this.#glyphs = glyphs
  }

  begin(width: number, height: number, scale: number, touch = false): void {
    this.width = width
    this.height = height
    this.metrics.set(scale, touch)
    this.quads.count = 0
    this.hits.count = 0
    this.plates.count = 0
    if (this.quads.images.length > 0) this.quads.images.length = 0
    this.#glyphs?.begin(this.metrics.cell, this.metrics.line)
  }

  rect(x: number, y: number, width: number, height: number, rgb: number, alpha = 255): void {
    if (width > 0 && height > 0) this.quads.push(x, y, width, height, rgb, alpha, 0)
  }

  outline(x: number, y: number, width: number, height: number, rgb: number): void {
    const { hairline } = this.metrics
    this.rect(x, y, width, hairline, rgb)
    this.rect(x, y + height - hairline, width, hairline, rgb)
    this.rect(x, y, hairline, height, rgb)
    this.rect(x + width - hairline, y, hairline, height, rgb)
  }

  image(image: Image, x: number, y: number, width: number, height: number): void {
    const { images } = this.quads
    this.quads.push(x, y, width, height, 0, 0, FIRST_IMAGE + images.length)
    images.push(image)
  }

  /** Paints one line, ending in an ellipsis if it is longer than `maxCells`. Returns the cells it took. */
  text(text: string, x: number, y: number, rgb: number, maxCells = 0x7fff, alpha = 255): number {
    if (maxCells < 1) return 0
    if (text.length > maxCells || !isPlain(text)) return this.#anyText(text, x, y, rgb, maxCells, alpha)
    const { cell, line } = this.metrics
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i)
      if (code > 32)
        this.quads.push(x + i * cell, y, cell, line, rgb, alpha, bakedGlyph(code) || this.#other(text[i], 1))
    }
    return text.length
  }

  /** Paints one line that ends at `right`. Returns the cells it took. */
  textRight(text: string, right: number, y: number, rgb: number, maxCells: number): number {
    return this.text(text, right - Math.min(cellsOf(text), maxCells) * this.metrics.cell, y, rgb, maxCells)
  }

  #anyText(text: string, x: number, y: number, rgb: number, maxCells: number, alpha: number): number {
    const shown = fitCells(text, maxCells).length < text.length ? `${fitCells(text, maxCells - 1)}…` : text
    if (isPlain(shown)) return this.text(shown, x, y, rgb, maxCells, alpha)
    const { cell, line } = this.metrics
    let taken = 0
    for (const { text: cluster, cells } of clustersOf(shown)) {
      if (cells > 0 && cluster.trim() !== '') {
        const glyph = (cluster.length === 1 && bakedGlyph(cluster.charCodeAt(0))) || this.#other(cluster, cells)
        this.quads.push(x + taken * cell, y, cells * cell, line, rgb, alpha, glyph)
      }
      taken += cells
    }
    return taken
  }

  #other(cluster: string, cells: number): number {
    return this.#glyphs?.glyph(cluster, cells) || bakedGlyph(MISSING_CODE)
  }
}
