// A first-person shooter, written as such games usually are: pointer lock, an HTML menu, a composer, tweens and a timer.
import * as THREE from 'three'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js'
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js'
import { VignetteShader } from 'three/addons/shaders/VignetteShader.js'
import { Drones } from './drones.ts'
import { Pad } from './gamepad.ts'
import { Gun } from './gun.ts'
import { buildLevel } from './level.ts'
import { flashHurt, hideMenu, onPlay, showMenu, showStatus } from './menu.ts'
import { Player } from './player.ts'

const FULL_SHIELD = 5
const SPAWN_EVERY_MS = 1200
const LONGEST_FRAME_SECONDS = 0.1

const renderer = new THREE.WebGLRenderer()
renderer.toneMapping = THREE.ACESFilmicToneMapping
renderer.toneMappingExposure = 1.3
document.body.prepend(renderer.domElement)

const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera(65, 1, 0.05, 200)
camera.name = 'player'
scene.add(camera)

const composer = new EffectComposer(renderer)
const vignette = new ShaderPass(VignetteShader)
vignette.uniforms.offset.value = 0.9
composer.addPass(new RenderPass(scene, camera))
composer.addPass(vignette)
composer.addPass(new OutputPass())

function resize(): void {
  const pixelRatio = Math.min(devicePixelRatio, 2)
  for (const output of [renderer, composer]) {
    output.setPixelRatio(pixelRatio)
    output.setSize(innerWidth, innerHeight)
  }
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
}
addEventListener('resize', resize)
resize()

const level = buildLevel(scene)
const player = new Player(camera, renderer.domElement)
const gun = new Gun(camera, scene)
const drones = new Drones(scene)
const pad = new Pad()
const { controls } = player
/** A gamepad plays without the pointer lock, which a browser grants only after a click. */
let playing = false
let score = 0
let shield = FULL_SHIELD

function startRound(): void {
  score = 0
  shield = FULL_SHIELD
  player.respawn()
  drones.reset()
  showStatus(score, shield)
}

function shoot(): void {
  const hit = gun.fire([level, drones.group])
  if (!hit || !drones.destroy(hit)) return
  score += 10
  showStatus(score, shield)
}

function takeHit(): void {
  shield = Math.max(0, shield - 1)
  showStatus(score, shield)
  flashHurt()
  if (shield === 0) leave()
}

function play(): void {
  if (shield === 0) startRound()
  playing = true
  hideMenu()
}

function openMenu(): void {
  playing = false
  showMenu(shield === 0 ? `Game over. You scored ${score}.` : 'The drones are waiting.')
}

function leave(): void {
  if (controls.isLocked) controls.unlock()
  else openMenu()
}

function readPad(): void {
  pad.poll()
  if (!playing) {
    if (pad.pressed('a') || pad.pressed('start')) play()
  } else if (pad.pressed('start')) leave()
  else if (pad.pressed('trigger')) shoot()
}

onPlay(() => controls.lock())
controls.addEventListener('lock', play)
controls.addEventListener('unlock', openMenu)
addEventListener('mousedown', (event) => {
  if (controls.isLocked && event.button === 0) shoot()
})
setInterval(() => drones.spawn(camera.position), SPAWN_EVERY_MS)

let lastMs: number | undefined

function frame(nowMs: number): void {
  requestAnimationFrame(frame)
  const seconds = Math.min((nowMs - (lastMs ?? nowMs)) / 1000, LONGEST_FRAME_SECONDS)
  lastMs = nowMs
  readPad()
  if (playing) {
    player.update(seconds, pad)
    drones.chase(camera.position, seconds * (1 + score / 300), takeHit)
  } else {
    drones.patrol(seconds)
  }
  composer.render(seconds)
}

startRound()
requestAnimationFrame(frame)
