// Ends and resumes the WebGPU render pass that three is recording, as three does to copy a framebuffer.
import type { NativeApi, RenderContext } from '../renderer/internals.ts'

/** What three keeps of a pass. */
export interface PassData {
  encoder: GPUCommandEncoder
  currentPass: GPURenderPassEncoder | GPURenderBundleEncoder | null
  descriptor: GPURenderPassDescriptor
  currentSets: object
  currentStencilRef?: number
}

interface Occlusion {
  readonly lastOcclusionObject?: { readonly occlusionTest?: boolean } | null
}

type PassApi = NativeApi & {
  getOcclusionData?(context: RenderContext): Occlusion
  _resetRenderContextData?(data: PassData): void
}

export const passDataOf = (api: NativeApi, context: RenderContext): PassData => api.get(context) as unknown as PassData

/** Has three record its next draw calls into `pass`, with none of the state that it set in the one before. */
export function handOver(api: PassApi, context: RenderContext, pass: GPURenderPassEncoder): void {
  const data = passDataOf(api, context)
  data.currentPass = pass
  data.currentSets = { attributes: {}, bindingGroups: [], pipeline: null, index: null }
  data.currentStencilRef = 0
  api._resetRenderContextData?.(data)
  const { x, y, z, w, minDepth, maxDepth } = context.viewportValue
  if (context.viewport) pass.setViewport(x, y, z, w, minDepth, maxDepth)
  if (context.scissor) pass.setScissorRect(...context.scissorValue.toArray())
}

/** Runs `work` between two halves of the pass under way. False if that pass cannot be split. */
export function interrupt(
  api: PassApi,
  context: RenderContext,
  work: (encoder: GPUCommandEncoder) => void,
  timestampWrites?: GPURenderPassTimestampWrites,
): boolean {
  const { encoder, currentPass, descriptor } = passDataOf(api, context)
  if (!(currentPass instanceof GPURenderPassEncoder)) return false
  const occlusion: Occlusion = api.getOcclusionData?.(context) ?? api.get(context)
  if (context.occlusionQueryCount > 0 && occlusion.lastOcclusionObject?.occlusionTest) return false
  const colors = [...descriptor.colorAttachments] as GPURenderPassColorAttachment[]
  const depth = descriptor.depthStencilAttachment
  const stores = [...colors.map(({ storeOp }) => storeOp), depth?.depthStoreOp, depth?.stencilStoreOp]
  if (stores.includes('discard')) return false

  currentPass.end()
  work(encoder)
  const resumed = encoder.beginRenderPass({
    colorAttachments: colors.map((color) => ({ ...color, loadOp: 'load' })),
    ...(timestampWrites && { timestampWrites }),
    ...(descriptor.occlusionQuerySet && { occlusionQuerySet: descriptor.occlusionQuerySet }),
    ...(depth && {
      depthStencilAttachment: {
        ...depth,
        ...(depth.depthLoadOp && { depthLoadOp: 'load' }),
        ...(depth.stencilLoadOp && { stencilLoadOp: 'load' }),
      },
    }),
  })
  handOver(api, context, resumed)
  return true
}
