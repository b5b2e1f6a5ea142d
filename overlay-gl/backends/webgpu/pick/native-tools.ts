// The pipelines that replays need on WebGPU. They are kept, since making one takes long.
import { overridesOf, withOverrides } from '../../overrides.ts'
import type { Holder } from '../../scene-values.ts'
import { COVER, TexelCopier } from '../readback/texel-copier.ts'
import { TextureReader } from '../readback/texture-reader.ts'
import type { NativeApi, RenderContext, RenderObject } from '../renderer/internals.ts'

export type PipelineApi = NativeApi & {
  readonly utils: {
    getCurrentColorFormat(context: RenderContext): GPUTextureFormat
    getCurrentDepthStencilFormat(context: RenderContext): GPUTextureFormat
    getSampleCountRenderContext(context: RenderContext): number
  }
  createRenderPipeline(renderObject: RenderObject, promises: null): void
}

export class NativeTools {
  readonly copier: TexelCopier
  readonly reader: TextureReader
  readonly api: PipelineApi
  readonly #fills = new Map<string, GPURenderPipeline>()
  readonly #variants = new WeakMap<object, Map<string, object>>()

  constructor(api: NativeApi) {
    this.api = api as PipelineApi
    this.copier = new TexelCopier(api.device)
    this.reader = new TextureReader(api.device)
  }

  /** Three vertices of it give a texture one colour. Unlike a clear, that keeps to a scissor box. */
  fill({ format, sampleCount }: GPUTexture, color: readonly number[]): GPURenderPipeline {
    const key = [format, sampleCount, color].join()
    let pipeline = this.#fills.get(key)
    if (!pipeline) {
      const { device } = this.api
      const code = `${COVER} @fragment fn fill() -> @location(0) vec4f { return vec4f(${color.join()}); }`
      const module = device.createShaderModule({ code })
      pipeline = device.createRenderPipeline({
        layout: 'auto',
        vertex: { module },
        fragment: { module, targets: [{ format }] },
        multisample: { count: sampleCount },
      })
      this.#fills.set(key, pipeline)
    }
    return pipeline
  }

  /**
   * A stand-in for an object's pipeline, with a depth buffer and with `values` in place of its material's. It is in none
   * of three's caches, so the game's own pipeline stays.
   */
  variant(renderObject: RenderObject, values: Holder): object {
    const { pipeline, material, context } = renderObject
    const known = this.#variants.get(pipeline) ?? new Map<string, object>()
    this.#variants.set(pipeline, known)
    const key = JSON.stringify(values)
    if (!known.has(key)) {
      const variant: object = Object.create(pipeline)
      const overrides = [
        ...overridesOf(material, values),
        ...overridesOf(context, { depth: true }),
        ...overridesOf(renderObject, { pipeline: variant }),
      ]
      withOverrides(overrides, () => this.api.createRenderPipeline(renderObject, null))
      known.set(key, variant)
    }
    return known.get(key)!
  }
}
