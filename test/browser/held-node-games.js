// The ways of held-games.js in which `WebGPURenderer` differs, and those that only it has.

const loadEffects = () =>
  gameDefaults.release === 'r180'
    ? Promise.all([
        import('three-r180/addons/tsl/display/AfterImageNode.js'),
        import('three-r180/addons/tsl/display/TRAANode.js'),
        import('three-r180/addons/tsl/display/MotionBlur.js'),
      ])
    : Promise.all([
        import('three/addons/tsl/display/AfterImageNode.js'),
        import('three/addons/tsl/display/TRAANode.js'),
        import('three/addons/tsl/display/MotionBlur.js'),
      ])

/** `output` gets the scene's pass and the effects, and gives the picture. */
async function postProcess(game, output) {
  const { three, renderer, scene, camera } = game
  const effects = Object.assign({}, ...(await loadEffects()))
  game.post = new (three.RenderPipeline ?? three.PostProcessing)(renderer)
  game.post.outputNode = output(three.TSL.pass(scene, camera), effects)
  game.render = () => game.post.render()
}

function withVelocity({ three: { TSL } }, pass) {
  pass.setMRT(TSL.mrt({ output: TSL.output, velocity: TSL.velocity }))
  return [pass.getTextureNode(), pass.getTextureNode('velocity')]
}

/** A square, and the compute node that slides it. */
function addSlider({ three, scene }, y) {
  const { Fn, instancedArray, instanceIndex, positionLocal, vec3 } = three.TSL
  const places = instancedArray(4, 'float')
  const material = new three.MeshBasicNodeMaterial({ color: 0x00ffff })
  const square = new three.InstancedMesh(new three.PlaneGeometry(0.5, 0.5), material, 1)
  material.positionNode = positionLocal.add(vec3(places.toAttribute().mod(3).sub(2), y, 1))
  scene.add(square)
  return { material, slide: Fn(() => void places.element(instanceIndex).addAssign(0.25))().compute(4) }
}

export const NODE_GAMES = {
  mirror({ three, scene }) {
    const reflection = three.TSL.reflector()
    const glass = new three.Mesh(
      new three.PlaneGeometry(9, 6),
      new three.MeshBasicNodeMaterial({ colorNode: reflection }),
    )
    glass.position.z = -2
    glass.rotation.y = 0.2
    scene.add(glass.add(reflection.target))
  },
  'a clear and a target before the first render call'(game) {
    const { three, renderer, scene, camera } = game
    const target = new three.RenderTarget(32, 32)
    const quad = new three.QuadMesh(new three.MeshBasicNodeMaterial({ map: target.texture, transparent: true }))
    renderer.autoClear = false
    scene.background = null
    game.render = () => {
      renderer.setClearColor(0x402060)
      renderer.clear()
      renderer.setRenderTarget(target)
      renderer.setClearColor(0, 0)
      renderer.clear()
      renderer.render(scene, camera)
      renderer.setRenderTarget(null)
      quad.render(renderer)
    }
  },
  async 'a pass that moves after it draws'(game) {
    await postProcess(game, (pass) => pass)
    game.render = () => {
      game.post.render()
      game.box.position.y += 0.05
    }
  },
  'a uniform that changes between calls'(game) {
    const { three, renderer, scene, camera } = game
    const tint = three.TSL.uniform(new three.Color())
    game.box.material = new three.MeshBasicNodeMaterial({ colorNode: tint })
    game.render = () => {
      renderer.setScissorTest(true)
      for (const side of [0, 1]) {
        tint.value.setRGB(side, 1 - side, 1)
        renderer.setScissor(side * 64, 0, 64, 96)
        renderer.render(scene, camera)
      }
    }
  },
  /** It is advanced by the game's loop, a material's node, a callback, and a uniform's own update. */
  async 'a simulation'(game) {
    const { three, renderer, box } = game
    const [byLoop, byNode, byCallback] = [0.3, -0.3, -0.9].map((y) => addSlider(game, y))
    byNode.material.geometryNode = byNode.slide
    box.onBeforeRender = (_, __, camera) => {
      if (camera.isPerspectiveCamera) renderer.compute(byCallback.slide)
    }
    const fade = three.TSL.uniform(1).onFrameUpdate((_, self) => self.value * 0.95)
    await postProcess(game, (pass) => pass.mul(three.TSL.vec4(1, 1, fade, 1)))
    game.render = () => {
      renderer.compute(byLoop.slide)
      game.post.render()
    }
  },
  async 'motion blur'(game) {
    await postProcess(game, (pass, { motionBlur }) => motionBlur(...withVelocity(game, pass)))
    game.render = () => {
      game.box.position.x += 0.2
      game.post.render()
    }
  },
  'trails in its own buffer'(game) {
    game.scene.background = null
    game.renderer.autoClearColor = false
  },
  'the previous picture of a pass': (game) =>
    postProcess(game, (pass) => pass.getTextureNode().add(pass.getPreviousTextureNode().mul(0.5))),
  'trails beside the scene': (game) =>
    postProcess(game, (pass, { afterImage }) => pass.getTextureNode().add(afterImage(pass, 0.9))),
  'an afterImage node': (game) => postProcess(game, (pass, { afterImage }) => afterImage(pass, 0.9)),
  TRAA: (game) =>
    postProcess(game, (pass, { traa }) => {
      const [color, velocity] = withVelocity(game, pass)
      return traa(color, pass.getTextureNode('depth'), velocity, game.camera)
    }),
}
