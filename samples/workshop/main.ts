import { HalfFloatType, Vector3, WebGLRenderTarget } from 'three'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js'
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
import { attach, draw } from 'wirehud'
import { createStage } from '../shared/stage.ts'
import { createArm } from './arm.ts'
import { createRoom } from './room.ts'
import { pose } from './verbs.ts'

const { renderer, camera, onResize, loop } = createStage({ x: 3, y: 6, z: 14 }, { x: 0, y: 1.9, z: 0 }, false)
const { scene, lamp, sculpture } = createRoom()
const arm = createArm()
scene.add(arm.mesh.translateX(-0.6))
const composer = new EffectComposer(renderer, new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples: 4 }))
composer.addPass(new RenderPass(scene, camera))
composer.addPass(new OutputPass())
onResize(() => {
  composer.setPixelRatio(renderer.getPixelRatio())
  composer.setSize(innerWidth, innerHeight)
})

const hud = attach(renderer, { overlays: 'variables', storage: 'workshop' })
hud.composer(composer)
hud.script('tour', 'overlay lights\nwait 2 seconds\noverlay lights off; overlay skeletons\narm wave')

const bend = hud.variable({
  name: 'arm.bend',
  type: 'number',
  default: 0.45,
  min: 0,
  max: 1,
  help: 'Radians at each joint',
  url: true,
  persist: true,
})
const spin = hud.variable({ name: 'spin', type: 'boolean', default: true, help: 'Turns the sculpture', url: true })
const depth = hud.variable({
  name: 'depth',
  type: 'enum',
  values: ['top', 'hide', 'dim'],
  default: 'dim',
  help: 'How the scene hides the guides',
  url: true,
})
const label = hud.variable({ name: 'label', type: 'string', default: 'exhibit A', help: "The sculpture's caption" })
hud.variable({
  name: 'lamp.color',
  type: 'color',
  default: lamp.color.getHex(),
  onChange: (rgb) => lamp.color.set(rgb),
})
hud.variable({ name: 'lamp.at', type: 'vector', default: lamp.position, onChange: (at) => lamp.position.copy(at) })

const motion = { seconds: 0, turn: 0 }

function placeAll(): void {
  const { seconds, turn } = motion
  const shake = pose.waveSeconds > 0 ? Math.sin(seconds * 14) * 0.5 : 0
  arm.bones[0].rotation.y = seconds * 1.6
  for (let i = 1; i < arm.bones.length; i++)
    arm.bones[i].rotation.z = bend.value * (0.8 + 0.2 * Math.sin(seconds * 5)) + (i === 3 ? shake : 0)
  sculpture.rotation.y = turn
}

// With these, `back` and `rewind` move the workshop itself. Try: edit, then back 60.
hud.snapshots({
  save: () => ({ motion: { ...motion }, pose: { ...pose } }),
  restore(saved) {
    Object.assign(motion, saved.motion)
    Object.assign(pose, saved.pose)
    placeAll()
  },
})
hud.expose('turn', () => motion.turn)

placeAll()

const origin = new Vector3()
const up = new Vector3(0, 1, 0)
const hand = new Vector3()
hud.clock.onTick((dt) => {
  motion.seconds += dt
  pose.waveSeconds -= dt
  if (spin.value) motion.turn += dt * 0.5
  placeAll()

  const guides = draw.pen({ channel: 'guides', depth: depth.value })
  guides.trail('hand', arm.bones[4].getWorldPosition(hand), 0xffd23d)
  guides.pen({ width: 1, opacity: 0.5 }).grid(origin, 7, 7, 0x9fb3d1)
  guides.pen({ dash: 6 }).circle(hand.set(2.6, 0.5, 0.4), up, 1.1, 0xff7ad9)
  draw.text(hand.setY(3.2), label.value)
})

loop((elapsedSeconds) => {
  hud.clock.advance(elapsedSeconds)
  composer.render()
})
