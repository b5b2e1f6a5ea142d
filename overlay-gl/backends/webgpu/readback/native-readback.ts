import type { Texture } from 'three'
import type { NativeApi, RenderContext } from '../renderer/internals.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import { interrupt } from './native-pass.ts'
import type { Copy, Readback, Region } from './readback.ts'
import { TexelCopier } from './texel-copier.ts'
import { TextureReader } from './texture-reader.ts'

/** Bytes clamp a colour to the range from 0 to 1. */
export type Texels = 'bytes' | 'floats'

/** A texture that a shader can draw to and load from, and that can be read back. */
export function createReadable(device: GPUDevice, width: number, height: number, format: Texels): GPUTexture {
  return device.createTexture({
    size: [width, height],
    format: format === 'bytes' ? 'rgba8unorm' : 'rgba32float',
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC,
  })
}

export class NativeReadback implements Readback {
  readonly #parts: Parts
  readonly #api: NativeApi
  readonly #copier: TexelCopier
  readonly #reader: TextureReader

  constructor(parts: Parts, api: NativeApi) {
    this.#parts = parts
    this.#api = api
    this.#copier = new TexelCopier(api.device)
    this.#reader = new TextureReader(api.device)
  }

  createCopy(width: number, height: number, into?: Texture): Copy {
    const own = <T>(work: () => T): T => asOwnWork(this.#parts, work)
    const given = into && (this.#api.get(into).texture as GPUTexture)
    const texture = given ?? own(() => createReadable(this.#api.device, width, height, 'floats'))
    const stages = new Map<string, GPUTexture>()
    return {
      take: (context, region, x = 0) => own(() => this.#take(context, region, stages, texture, { x, y: 0 })),
      readLater: async () => new Float32Array(await own(() => this.#reader.readLater(texture))),
      free: () => own(() => [texture, ...stages.values()].forEach((each) => each.destroy())),
    }
  }

  readTexture(texture: Texture, region: Region): Uint8Array | null {
    const { device } = this.#api
    const source = this.#api.get(texture).texture
    if (!(source instanceof GPUTexture) || !/^(rgba|bgra)8unorm/.test(source.format)) return null
    if (source.dimension !== '2d' || source.depthOrArrayLayers > 1) return null
    if (!(source.usage & GPUTextureUsage.TEXTURE_BINDING)) return null
    return asOwnWork(this.#parts, () => {
      const copy = createReadable(device, region.width, region.height, 'bytes')
      const encoder = device.createCommandEncoder()
      this.#copier.copy(encoder, source, region, copy, { x: 0, y: 0 }, { encode: source.format.endsWith('srgb') })
      device.queue.submit([encoder.finish()])
      try {
        return new Uint8Array(this.#reader.read(copy))
      } finally {
        copy.destroy()
      }
    })
  }

  release(): void {
    this.#reader.release()
  }

  /** A shader cannot load from the canvas, so the region goes through a stage of its own format and size. */
  #take(
    context: RenderContext,
    { x, y, width, height }: Region,
    stages: Map<string, GPUTexture>,
    destination: GPUTexture,
    to: Pick<Region, 'x' | 'y'>,
  ): boolean {
    const texture = this.#colorOf(context)
    if (!texture || texture.format.endsWith('int') || texture.sampleCount > 1) return false
    const { format } = texture
    const key = [format, width, height].join()
    const usage = GPUTextureUsage.COPY_DST | GPUTextureUsage.TEXTURE_BINDING
    const stage = stages.get(key) ?? this.#api.device.createTexture({ size: [width, height], format, usage })
    stages.set(key, stage)
    const [mipLevel, layer] = context.textures ? [context.activeMipmapLevel, context.activeCubeFace] : [0, 0]
    const origin = [x, Math.max(1, texture.height >> mipLevel) - y - height, layer]
    return interrupt(this.#api, context, (encoder) => {
      encoder.copyTextureToTexture({ texture, mipLevel, origin }, { texture: stage }, [width, height])
      this.#copier.copy(encoder, stage, { x: 0, y: 0, width, height }, destination, to, { flip: true })
    })
  }

  #colorOf({ textures }: RenderContext): GPUTexture | undefined {
    if (!textures) return (this.#parts.renderer.getContext() as unknown as GPUCanvasContext).getCurrentTexture()
    return textures[0] && (this.#api.get(textures[0]).texture as GPUTexture | undefined)
  }
}
