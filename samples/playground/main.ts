import RAPIER from '@dimforge/rapier3d-compat'
import { HalfFloatType, Vector2, WebGLRenderTarget } from 'three'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js'
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js'
import { attach } from 'wirehud'
import { createStage } from '../shared/stage.ts'
import { createScene } from '../shared/look.ts'
import { createTurret } from './turret.ts'
import { Yard } from './yard.ts'

const { renderer, camera, onResize, loop } = createStage({ x: 7.5, y: 9, z: 18 }, { x: 0.6, y: 0.2, z: 0 }, false)
const scene = createScene()
const composer = new EffectComposer(renderer, new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples: 4 }))
composer.addPass(new RenderPass(scene, camera))
const bloom = new UnrealBloomPass(new Vector2(1, 1), 0.16, 0.1, 1)
composer.addPass(bloom)
composer.addPass(new OutputPass())
onResize(() => {
  composer.setPixelRatio(renderer.getPixelRatio())
  composer.setSize(innerWidth, innerHeight)
  // A glow is blurry anyway, and this keeps the sample usable in software GL.
  bloom.setSize(innerWidth / 3, innerHeight / 3)
})

const hud = attach(renderer)
hud.composer(composer)

await RAPIER.init()
const yard = new Yard(scene)
const turret = createTurret(scene, yard.world)
hud.physics(yard.world)
hud.clock.onTick((dt, tick) => {
  yard.tick(dt, tick)
  turret(tick * dt, tick)
})

hud.expose('onPad', () => yard.onPad)
hud.expose('dropped', () => yard.dropped.length)
hud.panel(
  'yard',
  (ui) => {
    ui.value('crates dropped', yard.dropped.length)
    ui.bar('on the pad', yard.onPad, 8)
  },
  { help: "The sample's own numbers" },
)
hud.verb({
  name: 'drop',
  help: 'Drop crates on the pad',
  args: { count: { type: 'integer', min: 1, max: 40, default: 1 } },
  run: ({ count }) => {
    for (let i = 0; i < count; i++) yard.drop()
    return `dropped ${count}`
  },
})

loop((elapsedSeconds) => {
  hud.clock.advance(elapsedSeconds)
  yard.sync()
  composer.render()
})
