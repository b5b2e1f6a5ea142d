import { ACESFilmicToneMapping, HalfFloatType, LinearSRGBColorSpace } from 'three'

const aces = ({ renderer }) => void (renderer.toneMapping = ACESFilmicToneMapping)

/** three for `WebGPURenderer`, with its bloom node. */
export async function loadNodeThree(release) {
  const [three, { bloom }] = await Promise.all(
    release === 'r180'
      ? [import('three-r180/webgpu'), import('three-r180/addons/tsl/display/BloomNode.js')]
      : [import('three/webgpu'), import('three/addons/tsl/display/BloomNode.js')],
  )
  return { ...three, bloom }
}

/** The ways a game on `WebGPURenderer` can get its picture to the canvas. */
export const NODE_PIPELINES = {
  plain: {},
  'ACES with MSAA': { parameters: { antialias: true }, setUp: aces },
  bloom: {
    setUp(game) {
      const { three, renderer, scene, camera } = game
      aces(game)
      game.scenePass = three.TSL.pass(scene, camera)
      const color = game.scenePass.getTextureNode()
      game.post = new (three.RenderPipeline ?? three.PostProcessing)(renderer)
      game.post.outputNode = color.add(three.bloom(color, 0.6, 0.2, 0.3))
      game.render = () => game.post.render()
    },
  },
  // three then needs no output pass, and draws the scene to the canvas itself.
  'straight to the canvas': { setUp: ({ renderer }) => void (renderer.outputColorSpace = LinearSRGBColorSpace) },
  'half-float canvas': { parameters: { outputType: HalfFloatType }, setUp: aces },
  'opaque canvas': { parameters: { alpha: false } },
  'see-through canvas': { setUp: ({ scene }) => void (scene.background = null) },
  stencil: { parameters: { stencil: true } },
  'reversed depth': { parameters: { reversedDepthBuffer: true } },
  'log depth': { parameters: { logarithmicDepthBuffer: true } },
  'inset viewport': {
    setUp({ renderer }) {
      renderer.setViewport(40, 30, 240, 180)
      renderer.setScissor(40, 30, 240, 180)
      renderer.setScissorTest(true)
    },
  },
}

/** It fails if three has chosen another graphics API than the one that was asked for. */
export async function createNodeRenderer(three, backend, parameters) {
  const renderer = await new three.WebGPURenderer({ ...parameters, forceWebGL: backend === 'fallback' }).init()
  const got = renderer.backend.isWebGPUBackend ? 'webgpu' : 'fallback'
  if (got !== backend) throw new Error(`the test asked for ${backend}, and got ${got}`)
  renderer.backend.device?.addEventListener('uncapturederror', ({ error }) => reportError(new Error(error.message)))
  return renderer
}
