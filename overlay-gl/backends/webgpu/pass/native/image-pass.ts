import type { Texture } from 'three'
import type { Image } from '../../../../paint/quad-batch.ts'
import type { NativeApi } from '../../renderer/internals.ts'
import type { CanvasPass } from './canvas-pass.ts'
import { drawQuads, type Gpu } from './gpu.ts'
import { type ImageKind, imageWgsl } from './image-shader.ts'

const UNFILTERABLE = /^depth|32float|16[su]norm/
const NOT_FLOAT = /int$|^stencil/

const isDrawn = (texture: Texture): boolean =>
  texture.isRenderTargetTexture || 'isDepthTexture' in texture || 'isFramebufferTexture' in texture

/** Binding any other texture would be an error, which loses the whole paint. */
function canBind(handle: unknown, cube: boolean): handle is GPUTexture {
  if (!(handle instanceof GPUTexture) || !(handle.usage & GPUTextureUsage.TEXTURE_BINDING)) return false
  return handle.dimension === '2d' && handle.depthOrArrayLayers === (cube ? 6 : 1) && !NOT_FLOAT.test(handle.format)
}

function kindOf({ texture, cube, shows }: Image, { sampleCount, format }: GPUTexture): ImageKind {
  const flat = sampleCount > 1 ? 'multisampled' : 'flat'
  const filtered = shows === 'color' && sampleCount === 1 && !UNFILTERABLE.test(format)
  return { shape: cube ? 'cube' : flat, shows, drawn: isDrawn(texture), filtered }
}

/** Draws one of the game's textures as a thumbnail, in the box of a quad. */
export class ImagePass {
  readonly #gpu: Gpu
  readonly #api: NativeApi
  readonly #quadLayouts: readonly GPUBindGroupLayout[]
  readonly #groups = new WeakMap<GPUTexture, { layout: GPUBindGroupLayout; group: GPUBindGroup }>()

  constructor(gpu: Gpu, api: NativeApi, quadLayouts: readonly GPUBindGroupLayout[]) {
    this.#gpu = gpu
    this.#api = api
    this.#quadLayouts = quadLayouts
  }

  /** Call with the groups of the quads bound. */
  draw({ pass, format }: CanvasPass, image: Image, quad: number): void {
    const handle = this.#api.get(image.texture).texture
    if (!canBind(handle, image.cube)) return
    const kind = kindOf(image, handle)
    const layout = this.#layoutOf(kind)
    const pipeline = this.#gpu.pipeline(`image ${Object.values(kind).join(' ')}`, format, () => ({
      code: imageWgsl(kind),
      layouts: [...this.#quadLayouts, layout],
      blends: false,
    }))
    if (this.#groups.get(handle)?.layout !== layout)
      this.#groups.set(handle, { layout, group: this.#createGroup(layout, handle, kind) })
    pass.setPipeline(pipeline)
    pass.setBindGroup(2, this.#groups.get(handle)!.group)
    drawQuads(pass, quad, quad + 1)
  }

  #layoutOf({ shape, filtered }: ImageKind): GPUBindGroupLayout {
    const texture: GPUTextureBindingLayout = {
      sampleType: filtered ? 'float' : 'unfilterable-float',
      viewDimension: shape === 'cube' ? 'cube' : '2d',
      multisampled: shape === 'multisampled',
    }
    return this.#gpu.layout({ texture }, { sampler: { type: filtered ? 'filtering' : 'non-filtering' } })
  }

  #createGroup(layout: GPUBindGroupLayout, handle: GPUTexture, { shape, filtered }: ImageKind): GPUBindGroup {
    const filter = filtered ? 'linear' : 'nearest'
    const view = handle.createView({
      dimension: shape === 'cube' ? 'cube' : '2d',
      aspect: handle.format.startsWith('depth') ? 'depth-only' : 'all',
    })
    return this.#gpu.group(layout, view, this.#gpu.device.createSampler({ minFilter: filter, magFilter: filter }))
  }
}
