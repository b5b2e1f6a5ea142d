import type { CanvasPass } from './canvas-pass.ts'
import { COVER_WGSL, type Gpu } from './gpu.ts'

const RESTORE_WGSL = /* wgsl */ `${COVER_WGSL}
@group(0) @binding(0) var picture: texture_2d<f32>;
@fragment fn fragmentMain(@builtin(position) at: vec4f) -> @location(0) vec4f { return textureLoad(picture, vec2i(at.xy), 0); }`

/** A copy of the game's last frame. A canvas forgets its picture once shown, so a repaint starts from this. */
export class KeptPicture {
  readonly #gpu: Gpu
  readonly #layout: GPUBindGroupLayout
  #texture: GPUTexture | null = null
  #group: GPUBindGroup | null = null

  constructor(gpu: Gpu) {
    this.#gpu = gpu
    this.#layout = gpu.layout({ texture: {} })
  }

  fits({ width, height }: { width: number; height: number }): boolean {
    return this.#texture?.width === width && this.#texture.height === height
  }

  keep(encoder: GPUCommandEncoder, canvas: GPUTexture): void {
    const { format, width, height } = canvas
    if (!this.fits(canvas) || this.#texture?.format !== format) {
      this.dispose()
      this.#texture = this.#gpu.texture(format, width, height)
      this.#group = this.#gpu.group(this.#layout, this.#texture.createView())
    }
    encoder.copyTextureToTexture({ texture: canvas }, { texture: this.#texture }, [width, height])
  }

  /** Draws the copy, since nothing can be copied to three's canvas. */
  restore({ pass, format }: CanvasPass): void {
    const describe = () => ({ code: RESTORE_WGSL, layouts: [this.#layout], blends: false })
    pass.setPipeline(this.#gpu.pipeline('restore', format, describe))
    pass.setBindGroup(0, this.#group)
    pass.draw(3)
  }

  dispose(): void {
    this.#texture?.destroy()
    this.#texture = null
  }
}
