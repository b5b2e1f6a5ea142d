// Brings a WebGPU texture of RGBA bytes or floats to the CPU. WebGPU has no read that waits, but a 2D canvas has: so the
// bytes are drawn to a canvas of our own, which is drawn to a 2D one. They go three to a pixel, since alpha would scale them.
import { COVER, coverPipeline } from './texel-copier.ts'

const ROW_PIXELS = 2048
/** WebGPU wants the rows in a buffer to start at multiples of this. */
const ROW_ALIGNMENT = 256

const holdsFloats = ({ format }: GPUTexture): boolean => format === 'rgba32float'
const rowBytesOf = (texture: GPUTexture): number => texture.width * (holdsFloats(texture) ? 16 : 4)

const packing = (floats: boolean): string => /* wgsl */ `${COVER}
@group(0) @binding(0) var source: texture_2d<f32>;
fn byteAt(index: u32) -> f32 {
  let width = textureDimensions(source).x;
  let number = index / ${floats ? 16 : 4};
  let texel = textureLoad(source, vec2u(number % width, number / width), 0);
  return ${floats ? 'unpack4x8unorm(bitcast<u32>(texel[index / 4 % 4]))' : 'texel'}[index % 4];
}
@fragment fn pack(in: Cover) -> @location(0) vec4f {
  let first = 3 * (u32(in.position.y) * ${ROW_PIXELS} + u32(in.position.x));
  return vec4f(byteAt(first), byteAt(first + 1), byteAt(first + 2), 1.);
}`

export class TextureReader {
  readonly #device: GPUDevice
  readonly #pipelines = new Map<boolean, GPURenderPipeline>()
  #canvases: { gpu: GPUCanvasContext; flat: OffscreenCanvasRenderingContext2D } | null = null

  constructor(device: GPUDevice) {
    this.#device = device
  }

  read(texture: GPUTexture): ArrayBuffer {
    const bytes = new Uint8Array(rowBytesOf(texture) * texture.height)
    const pixels = Math.ceil(bytes.length / 3)
    const [width, height] = [Math.min(pixels, ROW_PIXELS), Math.ceil(pixels / ROW_PIXELS)]
    const { gpu, flat } = this.#fit(width, height)
    this.#pack(texture, gpu.getCurrentTexture())
    flat.clearRect(0, 0, width, height)
    flat.drawImage(gpu.canvas, 0, 0)
    const { data } = flat.getImageData(0, 0, width, height)
    if (data[3] === 0) throw new Error('the GPU gave no pixels back')
    for (let i = 0, from = 0; i < bytes.length; i += 3, from += 4) {
      bytes[i] = data[from]
      bytes[i + 1] = data[from + 1]
      bytes[i + 2] = data[from + 2]
    }
    return bytes.buffer
  }

  /** The texture may be destroyed once this has returned. */
  async readLater(texture: GPUTexture): Promise<ArrayBuffer> {
    const device = this.#device
    const { width, height } = texture
    const rowBytes = rowBytesOf(texture)
    const bytesPerRow = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ
    const buffer = device.createBuffer({ size: bytesPerRow * height, usage })
    const encoder = device.createCommandEncoder()
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height])
    device.queue.submit([encoder.finish()])
    try {
      await buffer.mapAsync(GPUMapMode.READ)
      const padded = buffer.getMappedRange()
      const bytes = new Uint8Array(rowBytes * height)
      for (let row = 0; row < height; row++)
        bytes.set(new Uint8Array(padded, row * bytesPerRow, rowBytes), row * rowBytes)
      return bytes.buffer
    } catch {
      throw new Error('the WebGPU device was lost')
    } finally {
      buffer.destroy()
    }
  }

  release(): void {
    this.#canvases?.gpu.unconfigure()
    this.#canvases = null
  }

  #fit(width: number, height: number): { gpu: GPUCanvasContext; flat: OffscreenCanvasRenderingContext2D } {
    if (!this.#canvases) {
      const gpu = new OffscreenCanvas(width, height).getContext('webgpu') as GPUCanvasContext
      gpu.configure({ device: this.#device, format: 'rgba8unorm', alphaMode: 'premultiplied' })
      this.#canvases = { gpu, flat: new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })! }
    }
    for (const { canvas } of Object.values(this.#canvases)) Object.assign(canvas, { width, height })
    return this.#canvases
  }

  #pack(texture: GPUTexture, canvas: GPUTexture): void {
    const device = this.#device
    const floats = holdsFloats(texture)
    const pipeline = this.#pipelines.get(floats) ?? coverPipeline(device, packing(floats), 'rgba8unorm')
    this.#pipelines.set(floats, pipeline)
    const encoder = device.createCommandEncoder()
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: canvas.createView(), loadOp: 'clear', storeOp: 'store' }],
    })
    const entries = [{ binding: 0, resource: texture.createView() }]
    pass.setPipeline(pipeline)
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }))
    pass.draw(3)
    pass.end()
    device.queue.submit([encoder.finish()])
  }
}
