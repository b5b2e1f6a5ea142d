// Copies texels between WebGPU textures of any formats, with a shader.
import type { Region } from './readback.ts'

export const COVER = /* wgsl */ `
struct Cover {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat, either) instance: u32,
}
@vertex fn cover(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Cover {
  return Cover(vec4f(select(-1., 3., vertex == 1), select(-1., 3., vertex == 2), 0., 1.), instance);
}`

/** The offset to the source is passed as the instance's number, so no copy needs a buffer. */
const BIAS = 0x4000

export interface CopyOptions {
  /** Turns the rows over. */
  readonly flip?: boolean
  /** Undoes the conversion that loading from an sRGB texture makes. */
  readonly encode?: boolean
}

function shaderFor(source: GPUTexture, { flip, encode }: CopyOptions): string {
  return /* wgsl */ `${COVER}
@group(0) @binding(0) var source: texture_${source.sampleCount > 1 ? 'multisampled_' : ''}2d<f32>;
@fragment fn copy(in: Cover) -> @location(0) vec4f {
  let offset = vec2i(vec2u(in.instance & 0xffff, in.instance >> 16)) - ${BIAS};
  let texel = textureLoad(source, offset + vec2i(in.position.xy) * vec2i(1, ${flip ? -1 : 1}), 0);
  let encoded = select(1.055 * pow(texel.rgb, vec3f(1 / 2.4)) - .055, 12.92 * texel.rgb, texel.rgb < vec3f(.0031308));
  return vec4f(${encode ? 'encoded' : 'texel.rgb'}, texel.a);
}`
}

export class TexelCopier {
  readonly #device: GPUDevice
  readonly #pipelines = new Map<string, GPURenderPipeline>()

  constructor(device: GPUDevice) {
    this.#device = device
  }

  /**
   * Rows count from each texture's first. Of a multisampled source it copies the first sample, and a depth goes to the
   * red channel.
   */
  copy(
    encoder: GPUCommandEncoder,
    source: GPUTexture,
    from: Region,
    destination: GPUTexture,
    to: Pick<Region, 'x' | 'y'>,
    options: CopyOptions = {},
  ): void {
    const pipeline = this.#pipelineFor(source, destination, options)
    const resource = source.createView({ aspect: source.format.startsWith('depth') ? 'depth-only' : 'all' })
    const layout = pipeline.getBindGroupLayout(0)
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: destination.createView(), loadOp: 'load', storeOp: 'store' }],
    })
    const offsetY = options.flip ? from.y + from.height - 1 + to.y : from.y - to.y
    pass.setPipeline(pipeline)
    pass.setBindGroup(0, this.#device.createBindGroup({ layout, entries: [{ binding: 0, resource }] }))
    pass.setScissorRect(to.x, to.y, from.width, from.height)
    pass.draw(3, 1, 0, from.x - to.x + BIAS + (offsetY + BIAS) * 0x10000)
    pass.end()
  }

  #pipelineFor(source: GPUTexture, { format }: GPUTexture, options: CopyOptions): GPURenderPipeline {
    const multisampled = source.sampleCount > 1
    const key = [multisampled, format, options.flip, options.encode].join()
    let pipeline = this.#pipelines.get(key)
    if (!pipeline) {
      pipeline = coverPipeline(this.#device, shaderFor(source, options), format, multisampled)
      this.#pipelines.set(key, pipeline)
    }
    return pipeline
  }
}

/** For a shader that starts with `COVER`, and loads from one texture. */
export function coverPipeline(
  device: GPUDevice,
  code: string,
  format: GPUTextureFormat,
  multisampled = false,
): GPURenderPipeline {
  const module = device.createShaderModule({ code })
  const texture = { sampleType: 'unfilterable-float', multisampled } as const
  const group = device.createBindGroupLayout({
    entries: [{ binding: 0, visibility: GPUShaderStage.FRAGMENT, texture }],
  })
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [group] }),
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  })
}
