import { ATLAS_HEIGHT, ATLAS_WIDTH, decodeAtlas, glyphsNeeded } from '../../../../paint/font/baked-font.ts'
import type { GlyphSheet } from '../../../../paint/glyph-sheet.ts'
import { FIRST_IMAGE, type QuadBatch } from '../../../../paint/quad-batch.ts'
import type { NativeApi } from '../../renderer/internals.ts'
import type { CanvasPass } from './canvas-pass.ts'
import { drawQuads, type Gpu, type PipelineSource } from './gpu.ts'
import { ImagePass } from './image-pass.ts'
import { QUADS_WGSL } from './quad-shader.ts'
import { SheetTexture } from './sheet-texture.ts'
import { Uniforms } from './uniforms.ts'
import { WordTexture, wordsLayout } from './word-texture.ts'

/** Draws panels, graphs and text in one call, and one more after each image. */
export class QuadPass {
  readonly #gpu: Gpu
  readonly #source: PipelineSource
  readonly #sizes: Uniforms
  readonly #records: WordTexture
  readonly #font: GPUTexture
  readonly #sheet: SheetTexture
  readonly #images: ImagePass
  #glyphsUploaded = 0
  #group: GPUBindGroup | null = null
  #boundSheet: GPUTexture | null = null

  constructor(gpu: Gpu, api: NativeApi) {
    const layouts = [gpu.layout({ buffer: {} }, { texture: {} }, { sampler: {} }, { texture: {} }), wordsLayout(gpu)]
    this.#gpu = gpu
    this.#source = { code: QUADS_WGSL, layouts, blends: true }
    this.#sizes = new Uniforms(gpu, 4)
    this.#records = new WordTexture(gpu)
    this.#font = gpu.texture('r8unorm', ATLAS_WIDTH, ATLAS_HEIGHT)
    this.#sheet = new SheetTexture(gpu)
    this.#images = new ImagePass(gpu, api, layouts)
  }

  draw(canvas: CanvasPass, batch: QuadBatch, sheet: GlyphSheet): void {
    const { pass, width, height } = canvas
    this.#sizes.set(0, width, height, sheet.slotWidth, sheet.slotHeight)
    this.#sizes.send()
    if (this.#glyphsUploaded < glyphsNeeded()) this.#uploadFont()
    this.#records.upload(batch.words, batch.count)
    // Until there is a sheet, the font fills its binding.
    pass.setBindGroup(0, this.#groupWith(this.#sheet.update(sheet) ?? this.#font))
    pass.setBindGroup(1, this.#records.group)
    let first = 0
    for (let i = 0; batch.images.length > 0 && i < batch.count; i++) {
      if (batch.glyphAt(i) < FIRST_IMAGE) continue
      this.#drawRun(canvas, first, i)
      this.#images.draw(canvas, batch.images[batch.glyphAt(i) - FIRST_IMAGE], i)
      first = i + 1
    }
    this.#drawRun(canvas, first, batch.count)
  }

  dispose(): void {
    this.#sizes.buffer.destroy()
    this.#records.dispose()
    this.#font.destroy()
    this.#sheet.dispose()
  }

  #uploadFont(): void {
    const size = [ATLAS_WIDTH, ATLAS_HEIGHT]
    this.#gpu.device.queue.writeTexture({ texture: this.#font }, decodeAtlas(), { bytesPerRow: ATLAS_WIDTH }, size)
    this.#glyphsUploaded = glyphsNeeded()
  }

  #groupWith(sheet: GPUTexture): GPUBindGroup | null {
    if (sheet === this.#boundSheet) return this.#group
    const sampler = this.#gpu.device.createSampler({ minFilter: 'linear', magFilter: 'linear' })
    const { buffer } = this.#sizes
    const [layout] = this.#source.layouts
    this.#boundSheet = sheet
    this.#group = this.#gpu.group(layout, { buffer }, this.#font.createView(), sampler, sheet.createView())
    return this.#group
  }

  #drawRun({ pass, format }: CanvasPass, first: number, end: number): void {
    pass.setPipeline(this.#gpu.pipeline('quads', format, () => this.#source))
    drawQuads(pass, first, end)
  }
}
