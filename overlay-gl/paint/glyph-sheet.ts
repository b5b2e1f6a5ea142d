import { FIRST_SLOT, IN_COLOR } from './quad-batch.ts'
import type { Outline } from './font/load-font.ts'

/** The sheet is this many slots each way. A slot is two cells wide. */
export const SHEET_SLOTS = 48
const FAMILIES = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace'
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u
/** Of a line's height, as in the baked font. */
const BASELINE = 12 / 16
const EM = 12 / 16

function createContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  // Reading often makes the browser paint on the CPU, which gives the same pixels on every GPU.
  return canvas.getContext('2d', { willReadFrequently: true })!
}

/** Supplies the characters that were not baked. */
export interface GlyphSource {
  /** Called before each paint, with a cell's size. */
  begin(cell: number, line: number): void
  /** A quad's glyph word, or 0 if it has none. */
  glyph(cluster: string, cells: number): number
}

/** Characters outside the baked atlas, painted at their size on screen from a game's font or else the system's. */
export class GlyphSheet implements GlyphSource {
  /** The pixels of each slot. A new array stands for a new sheet. */
  slots: ImageData[] = []
  slotWidth = 0
  slotHeight = 0
  readonly #glyphs = new Map<string, number>()
  #fonts: readonly ReadonlyMap<string, Outline>[] = []
  #context: CanvasRenderingContext2D | null = null
  #outdated = false
  #paintsWhileFull = 0

  addFont(outlines: ReadonlyMap<string, Outline>): () => void {
    this.#fonts = [outlines, ...this.#fonts]
    this.#outdated = true
    return () => {
      this.#fonts = this.#fonts.filter((other) => other !== outlines)
      this.#outdated = true
    }
  }

  begin(cell: number, line: number): void {
    // A full sheet starts again, but not on every frame of a screen that shows more than it holds.
    if (this.slots.length === SHEET_SLOTS ** 2) this.#paintsWhileFull++
    const overdue = this.#paintsWhileFull > 30
    if (!overdue && !this.#outdated && this.slotWidth === 2 * cell && this.slotHeight === line) return
    this.slots = []
    this.slotWidth = 2 * cell
    this.slotHeight = line
    this.#glyphs.clear()
    this.#context = null
    this.#outdated = false
    this.#paintsWhileFull = 0
  }

  glyph(cluster: string, cells: number): number {
    let glyph = this.#glyphs.get(cluster)
    if (glyph !== undefined || this.slots.length === SHEET_SLOTS ** 2) return glyph ?? 0
    const outline = this.#fonts.find((font) => font.has(cluster))?.get(cluster)
    glyph = FIRST_SLOT + (!outline && EMOJI.test(cluster) ? IN_COLOR : 0) + this.slots.length
    this.slots.push(this.#paint(cluster, outline, (cells * this.slotWidth) / 2))
    this.#glyphs.set(cluster, glyph)
    return glyph
  }

  #paint(cluster: string, outline: Outline | undefined, room: number): ImageData {
    const { slotWidth: width, slotHeight: height } = this
    this.#context ??= createContext(width, height)
    const context = this.#context
    const em = height * (room < width ? EM : 13 / 16)
    const baseline = Math.round(height * BASELINE)
    context.resetTransform()
    context.clearRect(0, 0, width, height)
    context.fillStyle = '#fff'
    if (outline) {
      const emWidth = Math.min(em, room / outline.advanceEm)
      context.setTransform(emWidth, 0, 0, -em, (room - outline.advanceEm * emWidth) / 2, baseline)
      context.fill(outline.path)
    } else {
      context.font = `${em}px ${FAMILIES}`
      context.textAlign = 'center'
      context.fillText(cluster, room / 2, baseline, room)
    }
    return context.getImageData(0, 0, width, height)
  }
}
