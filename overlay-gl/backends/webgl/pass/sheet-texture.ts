import { type GlState, Unit } from './gl-state.ts'
import { type GlyphSheet, SHEET_SLOTS } from '../../../paint/glyph-sheet.ts'

/** A glyph sheet on the GPU. It grows downwards as slots fill, and only new slots are uploaded. */
export class SheetTexture {
  readonly #context: GlState
  #texture: WebGLTexture | null = null
  #slots: readonly ImageData[] = []
  #uploaded = 0
  #rows = 0

  constructor(context: GlState) {
    this.#context = context
  }

  /** Call only for a sheet that has slots. */
  bind({ slots, slotWidth, slotHeight }: GlyphSheet): void {
    const context = this.#context
    const { gl } = context
    if (slots !== this.#slots || slots.length > this.#rows * SHEET_SLOTS) {
      this.dispose()
      this.#slots = slots
      this.#rows = Math.min(SHEET_SLOTS, 2 * Math.ceil(slots.length / SHEET_SLOTS))
      this.#texture = context.createTexture(
        Unit.sheet,
        gl.RGBA8,
        SHEET_SLOTS * slotWidth,
        this.#rows * slotHeight,
        gl.NEAREST,
      )
    } else context.bind(Unit.sheet, this.#texture!)
    if (this.#uploaded < slots.length) context.unpackPlainly()
    for (; this.#uploaded < slots.length; this.#uploaded++) {
      const slot = this.#uploaded
      const x = (slot % SHEET_SLOTS) * slotWidth
      const y = Math.floor(slot / SHEET_SLOTS) * slotHeight
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, slotWidth, slotHeight, gl.RGBA, gl.UNSIGNED_BYTE, slots[slot].data)
    }
  }

  dispose(): void {
    if (this.#texture) this.#context.gl.deleteTexture(this.#texture)
    this.#texture = null
    this.#uploaded = 0
  }
}
