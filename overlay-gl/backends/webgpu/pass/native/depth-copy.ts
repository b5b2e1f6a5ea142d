import { type Texture, Vector4 } from 'three'
import type { DepthCopy } from '../../../backend.ts'
import type { NativeApi, RenderContext } from '../../renderer/internals.ts'
import { asOwnWork, type Parts } from '../../renderer/parts.ts'
import { readPictureBox } from '../../renderer/picture-box.ts'
import { COVER_WGSL, Gpu } from './gpu.ts'

/** A copy of the scene's depth. Its first row is the bottom one, as views count. */
export interface DepthTexture {
  readonly texture: GPUTexture
  /** The part of the texture that the picture covers. */
  readonly viewport: Vector4
}

interface HasDepth {
  readonly depthTexture?: Texture
}

const FORMAT = 'r32float'

/** The last argument of `textureLoad` is the first mipmap, or the first sample. */
const copyWgsl = (multisampled: boolean): string => /* wgsl */ `${COVER_WGSL}
@group(0) @binding(0) var depth: ${multisampled ? 'texture_multisampled_2d' : 'texture_2d'}<f32>;
@fragment fn fragmentMain(@builtin(position) at: vec4f) -> @location(0) f32 {
  return textureLoad(depth, vec2u(u32(at.x), textureDimensions(depth).y - 1 - u32(at.y)), 0).r;
}`

/** Draws the depth of the pass that has just ended into a texture. Depth of 24 bits or several samples has no plain copy. */
export class NativeDepthCopy implements DepthCopy {
  readonly slots: DepthTexture[] = []
  readonly #parts: Parts
  readonly #api: NativeApi
  readonly #gpu: Gpu
  readonly #groups = new WeakMap<GPUTexture, GPUBindGroup>()

  constructor(parts: Parts, api: NativeApi) {
    this.#parts = parts
    this.#api = api
    this.#gpu = new Gpu(api.device)
  }

  keep(slots: number | null): void {
    while (this.slots.length > (slots ?? 0)) asOwnWork(this.#parts, () => this.slots.pop()?.texture.destroy())
  }

  copy(slot: number): boolean {
    const context = this.#parts.endedContext
    const source = context?.depth ? this.#readableDepth(context) : null
    if (!source) return false
    asOwnWork(this.#parts, () => this.#draw(source, this.#textureFor(slot, source)))
    readPictureBox(context!, this.slots[slot].viewport)
    return true
  }

  #readableDepth(context: RenderContext): GPUTexture | null {
    const depth = context.textures ? context.depthTexture : this.#canvasDepth()
    const source = depth && (this.#api.get(depth).texture as GPUTexture | undefined)
    if (!source || source.depthOrArrayLayers > 1 || !(source.usage & GPUTextureUsage.TEXTURE_BINDING)) return null
    const target = (context.textures && context.renderTarget) as { storeMultisampledDepthBuffer?: boolean } | null
    return source.sampleCount > 1 && target?.storeMultisampledDepthBuffer === false ? null : source
  }

  /** r180 has no canvas targets. */
  #canvasDepth(): Texture | undefined {
    const renderer = this.#parts.renderer as unknown as { getCanvasTarget?(): HasDepth }
    const api = this.#api as unknown as { textureUtils?: HasDepth }
    return (renderer.getCanvasTarget?.() ?? api.textureUtils)?.depthTexture
  }

  #textureFor(slot: number, { width, height }: GPUTexture): GPUTexture {
    const old = this.slots[slot]?.texture as GPUTexture | undefined
    if (old?.width === width && old.height === height) return old
    old?.destroy()
    const texture = this.#gpu.texture(FORMAT, width, height, GPUTextureUsage.RENDER_ATTACHMENT)
    this.slots[slot] = { texture, viewport: new Vector4() }
    return texture
  }

  #draw(source: GPUTexture, target: GPUTexture): void {
    const gpu = this.#gpu
    const multisampled = source.sampleCount > 1
    const layout = (): GPUBindGroupLayout => gpu.layout({ texture: { sampleType: 'unfilterable-float', multisampled } })
    const describe = () => ({ code: copyWgsl(multisampled), layouts: [layout()], blends: false })
    if (!this.#groups.has(source))
      this.#groups.set(source, gpu.group(layout(), source.createView({ aspect: 'depth-only' })))
    const encoder = gpu.encoder()
    const view = target.createView()
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] })
    pass.setPipeline(gpu.pipeline(multisampled ? 'multisampled depth' : 'depth', FORMAT, describe))
    pass.setBindGroup(0, this.#groups.get(source)!)
    pass.draw(3)
    pass.end()
    gpu.device.queue.submit([encoder.finish()])
  }
}
