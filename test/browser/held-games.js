// Ways to draw a frame that take more than one render call, beside those of pipelines.js.
import * as THREE from 'three'
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js'
import { GPUComputationRenderer } from 'three/addons/misc/GPUComputationRenderer.js'
import { Reflector } from 'three/addons/objects/Reflector.js'
import { AfterimagePass } from 'three/addons/postprocessing/AfterimagePass.js'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { ClearMaskPass, MaskPass } from 'three/addons/postprocessing/MaskPass.js'
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js'
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js'
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js'
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js'
import { SSAARenderPass } from 'three/addons/postprocessing/SSAARenderPass.js'
import { ColorifyShader } from 'three/addons/shaders/ColorifyShader.js'
import { NODE_GAMES } from './held-node-games.js'

function compose(game, passes, options) {
  const { width, height } = game.renderer.domElement
  game.composer = new EffectComposer(game.renderer, new THREE.WebGLRenderTarget(width, height, options))
  for (const pass of [...passes, new OutputPass()]) game.composer.addPass(pass)
  game.render = () => game.composer.render()
}

function mirror(game, z, turn) {
  const glass = new Reflector(new THREE.PlaneGeometry(9, 6), { textureWidth: 64, textureHeight: 64, multisample: 0 })
  glass.position.z = z
  glass.rotation.y = turn
  game.scene.add(glass)
}

function split(game) {
  const { renderer, scene, camera, three } = game
  game.render = () => {
    const { x: width, y: height } = renderer.getSize(new three.Vector2())
    renderer.setScissorTest(true)
    for (const side of [0, 1]) {
      camera.position.x = side * 2 - 1
      renderer.setViewport((side * width) / 2, 0, width / 2, height)
      renderer.setScissor((side * width) / 2, 0, width / 2, height)
      renderer.render(scene, camera)
    }
  }
}

/** A standard material has three blur the cube on every frame, which takes seconds in software GL. */
function cubeCamera(game, kind) {
  const { three, renderer, scene, camera } = game
  const target = new (three.CubeRenderTarget ?? three.WebGLCubeRenderTarget)(32)
  const probe = new three.CubeCamera(0.1, 50, target)
  const material = new three[kind]({ envMap: target.texture })
  Object.assign(material, { metalness: 1, roughness: 0 })
  const ball = new three.Mesh(new three.SphereGeometry(0.8, 12, 8), material)
  probe.position.copy(ball.position.set(1.6, 0, -1))
  scene.add(ball)
  game.render = () => {
    ball.visible = false
    probe.update(renderer, scene)
    ball.visible = true
    renderer.render(scene, camera)
  }
}

/** A counter on the GPU, which the floor shows. `game.simulated` reads it. */
function compute(game, stepsInAFrame) {
  const { renderer, scene, camera } = game
  const gpu = new GPUComputationRenderer(1, 1, renderer)
  const shader = 'void main() { gl_FragColor = texture2D(count, vec2(0.5)) + 0.03125; }'
  const count = gpu.addVariable('count', shader, gpu.createTexture())
  gpu.setVariableDependencies(count, [count])
  gpu.init()
  const { material } = scene.children[1]
  game.render = () => {
    for (let i = 0; i < stepsInAFrame; i++) gpu.compute()
    material.map = gpu.getCurrentRenderTarget(count).texture
    renderer.render(scene, camera)
  }
}

export const GAMES = {
  'split screen': split,
  'split screen on r160': split,
  mirror: (game) => mirror(game, -2, 0.2),
  'facing mirrors'(game) {
    mirror(game, -2, 0.1)
    mirror(game, 8, Math.PI)
  },
  'cube camera': (game) => cubeCamera(game, 'MeshBasicMaterial'),
  'cube camera on a standard material': (game) => cubeCamera(game, 'MeshStandardMaterial'),
  'cube camera on r160': (game) => cubeCamera(game, 'MeshStandardMaterial'),
  'stencil mask'(game) {
    const shape = new THREE.Scene().add(new THREE.Mesh(new THREE.CircleGeometry(1.2)))
    shape.children[0].position.x = 1.5
    const passes = [new MaskPass(shape, game.camera), new ShaderPass(ColorifyShader), new ClearMaskPass()]
    compose(game, [new RenderPass(game.scene, game.camera), ...passes], { stencilBuffer: true })
    game.renderer.autoClear = false
  },
  'outlines, with override materials'(game) {
    const { scene, camera } = game
    const outline = new OutlinePass(new THREE.Vector2(64, 64), scene, camera, [game.box])
    compose(game, [new RenderPass(scene, camera), outline])
  },
  'jittered samples'(game) {
    compose(game, [Object.assign(new SSAARenderPass(game.scene, game.camera), { sampleLevel: 1 })])
  },
  'pmndrs depth of field': async (game) => {
    const pmndrs = await import('postprocessing')
    const { renderer, scene, camera } = game
    game.composer = new pmndrs.EffectComposer(renderer)
    game.composer.addPass(new pmndrs.RenderPass(scene, camera))
    game.composer.addPass(new pmndrs.EffectPass(camera, new pmndrs.DepthOfFieldEffect(camera, { bokehScale: 3 })))
    game.render = () => game.composer.render()
  },
  'a clear and a target before the first render call'(game) {
    const { renderer, scene, camera } = game
    const target = new THREE.WebGLRenderTarget(32, 32)
    const quad = new FullScreenQuad(new THREE.MeshBasicMaterial({ map: target.texture, transparent: true }))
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
  'a game that moves after it draws'(game) {
    game.render = () => {
      game.renderer.render(game.scene, game.camera)
      game.box.position.y += 0.05
    }
  },
  'a callback that turns its object'(game) {
    game.box.onBeforeRender = () => void (game.box.rotation.y += 0.1)
  },
  'a bake in the frame'(game) {
    const { renderer, scene, camera } = game
    game.box.material = new THREE.MeshStandardMaterial()
    game.render = () => {
      if (!scene.environment) {
        const [generator, room] = [new THREE.PMREMGenerator(renderer), new RoomEnvironment()]
        scene.environment = generator.fromScene(room, 0, 0.1, 100, { size: 16 }).texture
        generator.dispose()
        room.dispose()
      }
      renderer.render(scene, camera)
    }
  },
  'a render pass under setEffects': ({ renderer, scene, camera }) =>
    renderer.setEffects([new RenderPass(scene, camera)]),
  afterimage: (game) => compose(game, [new RenderPass(game.scene, game.camera), new AfterimagePass(0.9)]),
  'GPU computation': (game) => compute(game, 1),
  'GPU computation, twice in a frame': (game) => compute(game, 2),
}

/** Games whose whole picture builds on the one before. */
export const TRAILS = {
  'trails on the canvas'(game) {
    game.scene.background = null
    game.renderer.autoClearColor = false
  },
  'trails in a target'(game) {
    const { renderer, scene, camera } = game
    const target = new THREE.WebGLRenderTarget(64, 64)
    const quad = new FullScreenQuad(new THREE.MeshBasicMaterial({ map: target.texture }))
    scene.background = null
    game.render = () => {
      renderer.autoClearColor = false
      renderer.setRenderTarget(target)
      renderer.render(scene, camera)
      renderer.autoClearColor = true
      renderer.setRenderTarget(null)
      quad.render(renderer)
    }
  },
  'an afterimage under setEffects': (game) => game.renderer.setEffects([new AfterimagePass(0.9)]),
}

/** A small game of either list or of pipelines.js, with an unlit plane called `sun`. */
export async function createHeldGame(name, options) {
  const setUp = (gameDefaults.backend !== 'webgl' && NODE_GAMES[name]) || (GAMES[name] ?? TRAILS[name])
  let pipeline = setUp ? 'plain' : name
  if (name.endsWith('on r160')) pipeline = 'three r160'
  if (name.endsWith('under setEffects')) pipeline = 'half-float output'
  const renderer = { preserveDrawingBuffer: name === 'trails on the canvas' }
  const size = name === 'inset viewport' ? {} : { width: 128, height: 96 }
  const game = await createGame({ pipeline, ...size, renderer, ...options })
  const { Mesh, MeshBasicMaterial, PlaneGeometry, DoubleSide } = game.three
  game.disc = new Mesh(new PlaneGeometry(1, 1), new MeshBasicMaterial({ color: 0xffff00, side: DoubleSide }))
  game.disc.name = 'sun'
  game.disc.position.set(-0.5, 1.2, 1)
  game.scene.add(game.disc)
  await setUp?.(game)
  /** Draws a frame while the page is held, when three's own loop begins none. */
  game.renderHeld = () => {
    game.renderer._nodes?.nodeFrame.update()
    game.render()
  }
  return game
}
