/** The open render pass of one paint. */
export interface CanvasPass {
  readonly pass: GPURenderPassEncoder
  readonly format: GPUTextureFormat
  readonly width: number
  readonly height: number
}
