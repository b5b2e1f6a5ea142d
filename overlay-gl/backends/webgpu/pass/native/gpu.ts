import { MAX_QUADS, QUAD_INDICES, QUAD_VERTICES, quadIndices } from '../../../painting/quad-corners.ts'

const LABEL = 'wirehud'
/** Devices in compatibility mode may treat the last 16-bit index as a restart. */
const RUN_QUADS = MAX_QUADS - 1
const OVER: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' }

/** Finds a vertex's quad and corner. The flat values of a quad's vertices are equal, so `either` of them will do. */
export const QUAD_WGSL = /* wgsl */ `
fn quadIndex(vertex: u32) -> u32 { return vertex >> 2; }
fn quadCorner(vertex: u32) -> vec2f { return vec2f(vec2u(vertex, vertex >> 1) & vec2u(1)); }
fn unpackColor(argb: u32) -> vec4f { return unpack4x8unorm(argb).bgra; }`

/** The vertex shader of a triangle that covers the target. */
export const COVER_WGSL = /* wgsl */ `
@vertex fn vertexMain(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(vertex, vertex >> 1) & vec2u(1)) * 4 - 1, 0.5, 1);
}`

type Binding = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>

export interface PipelineSource {
  readonly code: string
  readonly layouts: readonly GPUBindGroupLayout[]
  /** Whether it blends a premultiplied colour over the target. */
  readonly blends: boolean
}

/** Makes the overlay's objects on a device. They use nothing that compatibility mode lacks. */
export class Gpu {
  readonly device: GPUDevice
  readonly #pipelines = new Map<GPUTextureFormat, Map<string, GPURenderPipeline>>()
  readonly #layouts = new Map<string, GPUBindGroupLayout>()
  #indices: GPUBuffer | null = null

  constructor(device: GPUDevice) {
    this.device = device
  }

  /** One for each name and format. */
  pipeline(name: string, format: GPUTextureFormat, describe: () => PipelineSource): GPURenderPipeline {
    if (!this.#pipelines.has(format)) this.#pipelines.set(format, new Map())
    const pipelines = this.#pipelines.get(format)!
    if (!pipelines.has(name)) pipelines.set(name, this.#createPipeline(`${LABEL} ${name}`, format, describe()))
    return pipelines.get(name)!
  }

  /** The layout of a group whose bindings are numbered in order. */
  layout(...bindings: Binding[]): GPUBindGroupLayout {
    const key = JSON.stringify(bindings)
    if (!this.#layouts.has(key)) {
      const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT
      const entries = bindings.map((entry, binding) => ({ ...entry, binding, visibility }))
      this.#layouts.set(key, this.device.createBindGroupLayout({ label: LABEL, entries }))
    }
    return this.#layouts.get(key)!
  }

  group(layout: GPUBindGroupLayout, ...resources: GPUBindingResource[]): GPUBindGroup {
    const entries = resources.map((resource, binding) => ({ binding, resource }))
    return this.device.createBindGroup({ label: LABEL, layout, entries })
  }

  /** Shaders can read it, and `usage` says how it is written. */
  texture(
    format: GPUTextureFormat,
    width: number,
    height: number,
    usage: number = GPUTextureUsage.COPY_DST,
  ): GPUTexture {
    const size = [width, height]
    return this.device.createTexture({ label: LABEL, format, size, usage: usage | GPUTextureUsage.TEXTURE_BINDING })
  }

  buffer(size: number, usage: number): GPUBuffer {
    return this.device.createBuffer({ label: LABEL, size, usage: usage | GPUBufferUsage.COPY_DST })
  }

  encoder(): GPUCommandEncoder {
    return this.device.createCommandEncoder({ label: LABEL })
  }

  /** Call before a pass's first `drawQuads`. */
  bindIndices(pass: GPURenderPassEncoder): void {
    if (!this.#indices) {
      const indices = quadIndices()
      this.#indices = this.buffer(indices.byteLength, GPUBufferUsage.INDEX)
      this.device.queue.writeBuffer(this.#indices, 0, indices)
    }
    pass.setIndexBuffer(this.#indices, 'uint16')
  }

  dispose(): void {
    this.#indices?.destroy()
  }

  #createPipeline(
    label: string,
    format: GPUTextureFormat,
    { code, layouts, blends }: PipelineSource,
  ): GPURenderPipeline {
    const { device } = this
    const module = device.createShaderModule({ label, code })
    const target: GPUColorTargetState = blends ? { format, blend: { color: OVER, alpha: OVER } } : { format }
    return device.createRenderPipeline({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [...layouts] }),
      vertex: { module },
      fragment: { module, targets: [target] },
    })
  }
}

/** Draws the quads from `first` up to `end`. Their shader gets `instance` as its instance index. */
export function drawQuads(pass: GPURenderPassEncoder, first: number, end: number, instance = 0): void {
  for (let at = first; at < end; at += RUN_QUADS)
    pass.drawIndexed(Math.min(end - at, RUN_QUADS) * QUAD_INDICES, 1, 0, at * QUAD_VERTICES, instance)
}
