import type { Words } from '../../../painting/shape-drawer.ts'
import type { Gpu } from './gpu.ts'

const ROW_TEXELS = 2048
const TEXEL_BYTES = 16
const ROW_BYTES = ROW_TEXELS * TEXEL_BYTES

/** Reads texel `i` of a WordTexture. */
export const FETCH_WGSL = /* wgsl */ `
fn fetch(words: texture_2d<u32>, i: u32) -> vec4u { return textureLoad(words, vec2u(i % ${ROW_TEXELS}, i / ${ROW_TEXELS}), 0); }`

export const wordsLayout = (gpu: Gpu): GPUBindGroupLayout => gpu.layout({ texture: { sampleType: 'uint' } })

/** It grows by doubling. It is no storage buffer, since in compatibility mode a vertex shader may have none. */
export class WordTexture implements Words {
  /** Null before the first upload. */
  group: GPUBindGroup | null = null
  readonly #gpu: Gpu
  #texture: GPUTexture | null = null
  #capacity = 0

  constructor(gpu: Gpu) {
    this.#gpu = gpu
  }

  upload(words: Uint32Array, texels: number): void {
    if (texels > this.#capacity) this.#grow(texels)
    const { queue } = this.#gpu.device
    const texture = this.#texture!
    const rows = Math.floor(texels / ROW_TEXELS)
    const rest = texels % ROW_TEXELS
    if (rows > 0) queue.writeTexture({ texture }, words, { bytesPerRow: ROW_BYTES }, [ROW_TEXELS, rows])
    if (rest > 0) queue.writeTexture({ texture, origin: [0, rows] }, words, { offset: rows * ROW_BYTES }, [rest, 1])
  }

  dispose(): void {
    this.#texture?.destroy()
  }

  #grow(texels: number): void {
    const gpu = this.#gpu
    this.dispose()
    this.#capacity = 2 ** Math.ceil(Math.log2(texels))
    const width = Math.min(this.#capacity, ROW_TEXELS)
    this.#texture = gpu.texture('rgba32uint', width, this.#capacity / width)
    this.group = gpu.group(wordsLayout(gpu), this.#texture.createView())
  }
}
