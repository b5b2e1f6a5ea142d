import { Audio, AudioListener, SRGBColorSpace, TextureLoader } from 'three'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js'
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
import { attach } from 'wirehud'
import { createStage } from '../shared/stage.ts'
import { addFaults } from './faults.ts'
import { Fireflies } from './fireflies.ts'
import { addMissing } from './missing.ts'
import { addMoth } from './moth.ts'
import { Pond } from './pond.ts'
import { addPuppet } from './puppet.ts'
import { addSlowDraw } from './slow-draw.ts'
import { addSmoke } from './smoke.ts'
import { addStare } from './stare.ts'
import { TileCache } from './tile-cache.ts'
import { addWaste } from './waste.ts'

const BANNER = `<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128"><path d="M0 0h128v128H0z" fill="#31406b"/>
<circle cx="64" cy="64" r="40" fill="#f4f1de"/><circle cx="82" cy="54" r="34" fill="#31406b"/></svg>`

const { renderer, camera, onResize, loop } = createStage({ x: 2.5, y: 6.5, z: 17 }, { x: 0, y: 0.2, z: 0 }, false)
const hud = attach(renderer)
const pond = new Pond()
const fireflies = new Fireflies()
pond.scene.add(fireflies.mesh)

const composer = new EffectComposer(renderer)
composer.addPass(new RenderPass(pond.scene, camera))
composer.addPass(new OutputPass())
onResize(() => {
  composer.setPixelRatio(renderer.getPixelRatio())
  composer.setSize(innerWidth, innerHeight)
})
hud.composer(composer)
const runFaults = addFaults(hud, pond.scene, composer)
addSmoke(hud, pond.scene)
addStare(hud, camera)
addSlowDraw(hud, pond.scene)
const runWaste = addWaste(hud, pond.scene)
addMissing(hud, renderer, pond.scene, camera)
addPuppet(hud, pond.scene)
addMoth(hud, pond.scene)

hud.waitFor(
  new TextureLoader().loadAsync(`data:image/svg+xml,${encodeURIComponent(BANNER)}`).then((map) => {
    map.name = 'banner art'
    map.colorSpace = SRGBColorSpace
    pond.banner.map = map
    pond.banner.needsUpdate = true
    console.info('loaded %s at %d×%d', map.name, map.image.width, map.image.height)
  }),
)

const tiles = new TileCache()
hud.streamer(tiles)

const listener = new AudioListener()
const { context } = listener
hud.audio(listener)
void context.suspend()
hud.verb({
  name: 'lab chime',
  help: 'Play a chord, for overlay audio',
  run: async () => {
    await context.resume()
    for (const hertz of [392, 494, 587]) {
      const buffer = context.createBuffer(1, context.sampleRate * 4, context.sampleRate)
      const seconds = (i: number): number => i / context.sampleRate
      buffer.copyToChannel(
        new Float32Array(buffer.length).map(
          (_, i) => 0.2 * Math.sin(2 * Math.PI * hertz * seconds(i)) * Math.exp(-seconds(i)),
        ),
        0,
      )
      new Audio(listener).setBuffer(buffer).play()
    }
  },
})

hud.clock.onTick((dt, tick) => {
  hud.scope('steer', () => fireflies.steer(dt))
  hud.scope('move', () => fireflies.move(dt))
  const { refused } = tiles
  if (tick % 2 === 0) tiles.request(tick >> 1, tick)
  if (tiles.refused > refused) console.warn('%s: no room for a tile', tiles.name, { budget: tiles.budget })
  if (tick % 600 === 30) console.log('the swarm has %d flies', fireflies.mesh.count)
})

renderer.shadowMap.autoUpdate = false
loop((elapsedSeconds) => {
  hud.clock.advance(elapsedSeconds)
  runFaults()
  runWaste()
  hud.scope('pose', () => {
    pond.pose(hud.clock.time)
    hud.scope('fireflies', () => fireflies.pose())
  })
  renderer.shadowMap.needsUpdate = true
  hud.pass('watch camera', () => pond.renderScreen(renderer))
  pond.renderBall(renderer)
  composer.render()
})
