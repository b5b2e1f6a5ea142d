import { type GlyphSheet, SHEET_SLOTS } from '../../../../paint/glyph-sheet.ts'
import type { Gpu } from './gpu.ts'

/** A glyph sheet on the GPU. It grows downwards as slots fill, and only new slots are uploaded. */
export class SheetTexture {
  readonly #gpu: Gpu
  #texture: GPUTexture | null = null
  #slots: readonly ImageData[] = []
  #uploaded = 0
  #capacity = 0

  constructor(gpu: Gpu) {
    this.#gpu = gpu
  }

  /** Returns the texture, or null if no sheet has had a slot yet. */
  update({ slots, slotWidth, slotHeight }: GlyphSheet): GPUTexture | null {
    if (slots.length === 0) return this.#texture
    if (slots !== this.#slots || slots.length > this.#capacity) {
      const rows = Math.min(SHEET_SLOTS, 2 * Math.ceil(slots.length / SHEET_SLOTS))
      this.dispose()
      this.#texture = this.#gpu.texture('rgba8unorm', SHEET_SLOTS * slotWidth, rows * slotHeight)
      this.#slots = slots
      this.#capacity = rows * SHEET_SLOTS
      this.#uploaded = 0
    }
    const texture = this.#texture!
    for (let slot = this.#uploaded; slot < slots.length; slot++) {
      const origin = [(slot % SHEET_SLOTS) * slotWidth, Math.floor(slot / SHEET_SLOTS) * slotHeight]
      const size = [slotWidth, slotHeight]
      this.#gpu.device.queue.writeTexture({ texture, origin }, slots[slot].data, { bytesPerRow: 4 * slotWidth }, size)
    }
    this.#uploaded = slots.length
    return texture
  }

  dispose(): void {
    this.#texture?.destroy()
  }
}
