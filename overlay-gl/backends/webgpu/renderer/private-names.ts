// The private names of three's that this backend reaches from the renderer. A release may drop any of them.
import type { NodeRenderer } from './internals.ts'

const OLDEST_RELEASE = 180

/** Paths from the renderer, apart by spaces: for both graphics APIs, and for one. */
interface Names {
  readonly both: string
  readonly native?: string
  readonly fallback?: string
}

const NAMES = {
  'the overlay': {
    both: `_renderScene _renderObjectDirect _nodes.nodeFrame.updateBeforeNode _animation._animationLoop
      _animation._requestId _nodes.nodeFrame.update _nodes.getForCompute _textures.has
      backend.beginRender backend.clear backend.compute backend.getArrayBufferAsync
      info.update backend.get backend.data _textures.data backend.draw backend.finishRender
      backend.createNodeBuilder backend.createProgram backend.createRenderPipeline backend.createComputePipeline`,
    native: 'backend.device backend.beginBundle backend.finishBundle backend.addBundle',
    fallback: `backend.gl backend.state.setMaterial backend.state.setBlending backend.state.useProgram
      backend.state.viewport backend.state.setScissorTest backend.state.activeTexture backend.state.bindTexture
      backend.state.unbindTexture backend.state.currentTextureSlot`,
  },
  'drawing a frame again': {
    both: `_nodes.nodeFrame.updateNode _nodes.nodeFrame.updateMap _nodes.nodeFrame.updateBeforeMap
      _nodes.nodeFrame.updateAfterMap _nodes.nodeFrame.updateAfterNode
      _nodes.nodeFrame.frameId _nodes.nodeFrame.time _nodes.nodeFrame.deltaTime`,
    fallback: 'backend.state.bindFramebuffer backend.state.setScissorTest backend.state.setColorMask',
  },
  'a pick or why': {
    both: `_nodes.updateForRender _bindings.updateForRender _pipelines.programs backend.beginRender backend.clear
      backend.copyFramebufferToTexture backend.copyTextureToTexture`,
    native: `backend.utils.getCurrentColorFormat backend.utils.getCurrentDepthStencilFormat
      backend.utils.getSampleCountRenderContext`,
    fallback: 'backend.updateViewport backend.state.resetVertexState backend.state.setStencilMask',
  },
  memory: {
    both: `_textures.updateTexture _textures.updateRenderTarget _geometries.data _geometries.wireframes _bindings.delete
      _nodes.getForCompute _pipelines.caches _pipelines.getForRender backend.beginRender backend.compute`,
  },
  'the doctor': {
    both: `_bindings.updateForRender _pipelines.getForCompute backend.updateTexture backend.updateAttribute
      backend.createAttribute backend.createIndexAttribute backend.createStorageAttribute`,
    native: 'backend.createIndirectStorageAttribute',
  },
  "an edit of a texture's settings": { both: '_objects.get _nodes.nodeBuilderCache _textures.updateTexture' },
  'the draw list': {
    both: '_nodes.getOutputNode _textures.updateRenderTarget _renderObjectFunction library.getMaterialNodeClass',
    fallback: `backend.state.bindTexture backend.bufferRenderer.render backend.bufferRenderer.renderInstances
      backend.bufferRenderer.renderMultiDraw`,
  },
  'a view mode': {
    both: `_nodes.getOutputNode _textures.updateRenderTarget _renderObjectFunction _handleObjectFunction _renderOutput
      _getFrameBufferTarget _geometries.getIndex _attributes.delete library.getMaterialNodeClass library.fromMaterial`,
    native: 'backend.utils.getPrimitiveTopology',
    fallback: 'backend.state.bindTexture backend.state.setColorMask',
  },
} satisfies Record<string, Names>

function has(renderer: NodeRenderer, path: string): boolean {
  let value: unknown = renderer
  for (const key of path.split('.')) value = (value as Record<string, unknown> | null | undefined)?.[key]
  return value !== undefined
}

/** Says which of the names that `user` needs three lacks, or gives ''. */
export function missingNames(renderer: NodeRenderer, user: keyof typeof NAMES): string {
  const { both, native = '', fallback = '' }: Names = NAMES[user]
  const paths = `${both} ${renderer.backend.isWebGPUBackend ? native : fallback}`.trim().split(/\s+/)
  const missing = paths.filter((path) => !has(renderer, path)).map((path) => `renderer.${path}`)
  if (missing.length === 0) return ''
  return `${user} needs ${missing.join(', ')}, which this release of three does not have. Update wirehud, or use three r${OLDEST_RELEASE} to r188`
}

export function requireNames(renderer: NodeRenderer, user: keyof typeof NAMES): void {
  const missing = missingNames(renderer, user)
  if (missing) throw new Error(missing)
}

/** Throws unless the overlay can work on this renderer. */
export function checkRenderer(renderer: NodeRenderer): void {
  if (!('toDataURL' in renderer.domElement))
    throw new Error('it needs a canvas element of the page, and this renderer has an OffscreenCanvas')
  // The page may have another copy of three than the one that we import.
  const release = Number(/ r(\d+)/.exec(renderer.domElement.dataset.engine ?? '')?.[1])
  if (release < OLDEST_RELEASE)
    throw new Error(`on WebGPURenderer it needs three r${OLDEST_RELEASE} or later, and this is r${release}`)
  requireNames(renderer, 'the overlay')
}
