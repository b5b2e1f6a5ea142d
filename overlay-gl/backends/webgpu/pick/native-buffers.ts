import { Vector4 } from 'three'
import { overridesOf, withOverrides } from '../../overrides.ts'
import { MARK_COLOR, type Sheet } from '../../probing/sheets.ts'
import type { Holder } from '../../scene-values.ts'
import { handOver, passDataOf } from '../readback/native-pass.ts'
import { createReadable, type Texels } from '../readback/native-readback.ts'
import type { Region } from '../readback/readback.ts'
import type { RenderContext, RenderObject } from '../renderer/internals.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import type { NativeTools } from './native-tools.ts'
import type { NodeBuffers } from './node-buffers.ts'

/** The side of the square of slots. */
const SIDE = 128
const ORIGIN = { x: 0, y: 0 }

/** It has the formats and the samples of the game's target, since those are part of each pipeline. */
interface NativeSheet extends Sheet {
  readonly colors: readonly GPUTexture[]
  readonly depth: GPUTexture
}

/** WebGPU counts rows from the top. */
const pixelOf = ({ x, y, depth }: NativeSheet): Region => ({ x, y: depth.height - 1 - y, width: 1, height: 1 })
const kept = (texture: GPUTexture): GPURenderPassColorAttachment => ({
  view: texture.createView(),
  loadOp: 'load',
  storeOp: 'store',
})

/** Of a pixel with several samples, only the first is looked at. So a colour and a depth are those of one surface. */
export class NativeBuffers implements NodeBuffers {
  readonly scissorsClears = false
  readonly #parts: Parts
  readonly #tools: NativeTools
  readonly #device: GPUDevice
  readonly #textures: GPUTexture[] = []
  readonly #slots: GPUTexture
  readonly #box = new Vector4()
  #sheet!: NativeSheet
  #encoder: GPUCommandEncoder | null = null
  /** The pass that three is drawing into. */
  #open: { readonly pass: GPURenderPassEncoder; readonly context: RenderContext } | null = null

  constructor(parts: Parts, tools: NativeTools) {
    this.#parts = parts
    this.#tools = tools
    this.#device = tools.api.device
    this.#slots = this.#createReadable(SIDE, SIDE, 'bytes')
    // A pass that WebGPU refuses, as it did the game's, then shows nothing.
    const marked: GPURenderPassColorAttachment = { ...kept(this.#slots), loadOp: 'clear', clearValue: [...MARK_COLOR] }
    this.#encode((encoder) => encoder.beginRenderPass({ colorAttachments: [marked] }).end())
    this.flush()
  }

  sheetFor(context: RenderContext, x: number, y: number): NativeSheet {
    const { api } = this.#tools
    const create = (format: GPUTextureFormat): GPUTexture =>
      this.#keep(() =>
        this.#device.createTexture({
          size: [context.width, context.height],
          format,
          sampleCount: api.utils.getSampleCountRenderContext(context),
          usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
        }),
      )
    const formats = context.textures?.map((texture) => api.get(texture).format as GPUTextureFormat)
    const colors = (formats ?? [api.utils.getCurrentColorFormat(context)]).map(create)
    return { x, y, colors, depth: create(api.utils.getCurrentDepthStencilFormat({ ...context, depth: true })) }
  }

  bind(sheet: NativeSheet, { x, y, z, w }: Vector4): void {
    this.#encode(() => {})
    this.#sheet = sheet
    this.#box.set(x, sheet.depth.height - y - w, z, w)
  }

  draw(renderObject: RenderObject, values: Holder, draw: () => void): void {
    const { context, material } = renderObject
    if (this.#open?.context !== context) this.#encode((encoder) => this.#begin(encoder, context))
    const isAsCompiled = context.depth && Object.entries(values).every(([key, is]) => Reflect.get(material, key) === is)
    if (isAsCompiled) return draw()
    const pipeline = asOwnWork(this.#parts, () => this.#tools.variant(renderObject, values))
    withOverrides(overridesOf(renderObject, { pipeline }), draw)
  }

  mark(color = MARK_COLOR): void {
    const [texture] = this.#sheet.colors
    this.#encode((encoder) => {
      const pass = encoder.beginRenderPass({ colorAttachments: [kept(texture)] })
      pass.setPipeline(this.#tools.fill(texture, color))
      pass.setScissorRect(...this.#box.toArray())
      pass.draw(3)
      pass.end()
    })
  }

  clear(depth: boolean, stencil: boolean): void {
    if (!depth && !stencil) return
    const depthStencilAttachment = this.#depthAttachment(depth, stencil)
    this.#encode((encoder) => encoder.beginRenderPass({ colorAttachments: [], depthStencilAttachment }).end())
  }

  clearDepth(): void {
    this.clear(true, false)
  }

  copyToSlot(sheet: NativeSheet, slot: number): void {
    const to = { x: slot % SIDE, y: Math.floor(slot / SIDE) }
    this.#encode((encoder) => this.#tools.copier.copy(encoder, sheet.colors[0], pixelOf(sheet), this.#slots, to))
  }

  readSheet(sheet: NativeSheet, whole: boolean): Uint8Array {
    const [texture] = sheet.colors
    const region = whole ? { ...ORIGIN, width: texture.width, height: texture.height } : pixelOf(sheet)
    return new Uint8Array(this.#readRegion(texture, region, 'bytes'))
  }

  readDepth(sheet: NativeSheet): number {
    return new Float32Array(this.#readRegion(sheet.depth, pixelOf(sheet), 'floats'))[0]
  }

  readSlots(): Uint8Array {
    return new Uint8Array(this.#read(this.#slots))
  }

  async readSlotsLater(): Promise<Uint8Array> {
    this.flush()
    return new Uint8Array(await asOwnWork(this.#parts, () => this.#tools.reader.readLater(this.#slots)))
  }

  flush(): void {
    if (!this.#encoder) return
    this.#encode((encoder) => this.#device.queue.submit([encoder.finish()]))
    this.#encoder = null
  }

  dispose(): void {
    this.flush()
    asOwnWork(this.#parts, () => {
      for (const texture of this.#textures.splice(0)) texture.destroy()
      this.#tools.reader.release()
    })
  }

  /** Ends the pass that three is drawing into. Its next draw call begins another. */
  #encode(work: (encoder: GPUCommandEncoder) => void): void {
    asOwnWork(this.#parts, () => {
      if (this.#open) {
        this.#open.pass.end()
        passDataOf(this.#tools.api, this.#open.context).currentPass = null
        this.#open = null
      }
      this.#encoder ??= this.#device.createCommandEncoder()
      work(this.#encoder)
    })
  }

  #begin(encoder: GPUCommandEncoder, context: RenderContext): void {
    const colorAttachments = this.#sheet.colors.map(kept)
    const depthStencilAttachment = this.#depthAttachment(false, false)
    const pass = encoder.beginRenderPass({ colorAttachments, depthStencilAttachment })
    handOver(this.#tools.api, context, pass)
    pass.setScissorRect(...this.#box.toArray())
    this.#open = { pass, context }
  }

  #depthAttachment(clearsDepth: boolean, clearsStencil: boolean): GPURenderPassDepthStencilAttachment {
    const { renderer } = this.#parts
    const { depth } = this.#sheet
    return {
      view: depth.createView(),
      depthClearValue: renderer.getClearDepth(),
      depthLoadOp: clearsDepth ? 'clear' : 'load',
      depthStoreOp: 'store',
      ...(depth.format.includes('stencil') && {
        stencilClearValue: renderer.getClearStencil(),
        stencilLoadOp: clearsStencil ? 'clear' : 'load',
        stencilStoreOp: 'store',
      }),
    }
  }

  #readRegion(source: GPUTexture, region: Region, format: Texels): ArrayBuffer {
    const copy = this.#createReadable(region.width, region.height, format)
    this.#encode((encoder) => this.#tools.copier.copy(encoder, source, region, copy, ORIGIN, { flip: true }))
    return this.#read(copy)
  }

  #read(texture: GPUTexture): ArrayBuffer {
    this.flush()
    return asOwnWork(this.#parts, () => this.#tools.reader.read(texture))
  }

  #createReadable(width: number, height: number, format: Texels): GPUTexture {
    return this.#keep(() => createReadable(this.#device, width, height, format))
  }

  #keep(create: () => GPUTexture): GPUTexture {
    const texture = asOwnWork(this.#parts, create)
    this.#textures.push(texture)
    return texture
  }
}
