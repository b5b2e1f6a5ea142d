import { ACESFilmicToneMapping, HalfFloatType, Vector2 } from 'three'

const aces = ({ renderer }) => void (renderer.toneMapping = ACESFilmicToneMapping)

async function addonsBloom() {
  const { UnrealBloomPass } = await import('three/addons/postprocessing/UnrealBloomPass.js')
  return new UnrealBloomPass(new Vector2(64, 64), 0.6, 0.2, 0.3)
}

/** The ways a game can get its picture to the canvas. */
export const PIPELINES = {
  plain: {},
  'ACES with MSAA': { parameters: { antialias: true }, setUp: aces },
  'three r160': { old: true, setUp: aces },
  'half-float output': { parameters: { outputBufferType: HalfFloatType }, setUp: aces },
  setEffects: {
    parameters: { outputBufferType: HalfFloatType },
    async setUp(game) {
      aces(game)
      game.renderer.setEffects([await addonsBloom()])
    },
  },
  'reversed depth': { parameters: { reversedDepthBuffer: true } },
  'log depth': { parameters: { logarithmicDepthBuffer: true } },
  'inset viewport': {
    setUp({ renderer }) {
      renderer.setViewport(40, 30, 240, 180)
      renderer.setScissor(40, 30, 240, 180)
      renderer.setScissorTest(true)
    },
  },
  'addons composer': {
    async setUp(game) {
      const { EffectComposer } = await import('three/addons/postprocessing/EffectComposer.js')
      const { RenderPass } = await import('three/addons/postprocessing/RenderPass.js')
      const { OutputPass } = await import('three/addons/postprocessing/OutputPass.js')
      aces(game)
      game.composer = new EffectComposer(game.renderer)
      for (const pass of [new RenderPass(game.scene, game.camera), await addonsBloom(), new OutputPass()])
        game.composer.addPass(pass)
      game.render = () => game.composer.render()
    },
  },
  'pmndrs composer': {
    async setUp(game) {
      const { BloomEffect, EffectComposer, EffectPass, RenderPass, ToneMappingEffect } = await import('postprocessing')
      game.composer = new EffectComposer(game.renderer, { frameBufferType: HalfFloatType })
      game.composer.addPass(new RenderPass(game.scene, game.camera))
      game.composer.addPass(
        new EffectPass(game.camera, new BloomEffect({ luminanceThreshold: 0.3, levels: 3 }), new ToneMappingEffect()),
      )
      game.render = () => game.composer.render()
    },
  },
}
