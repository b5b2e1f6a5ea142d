// Small games for the tests of how a stop holds a game. Each counts its own frames or ticks in `window.game`.
import { expect } from '@playwright/test'
import { open, run } from './project.js'

const STAGE = `
import * as THREE from 'three'
export const flags = new URLSearchParams(location.search)
export const renderer = new THREE.WebGLRenderer()
export const scene = new THREE.Scene()
export const camera = new THREE.PerspectiveCamera()
export const box = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ color: 0xff0000 }))
box.name = 'box'
scene.add(box)
camera.position.z = 3
renderer.setSize(800, 500)
document.body.append(renderer.domElement)
`

/** It updates in one loop of animation frames, and draws in another. */
const PLAIN = `
import { box, camera, flags, renderer, scene } from './stage.js'
const game = { frames: 0, draws: 0, beats: 0, keys: 0, heard: 0, loaded: '', failAt: -1, clicks: 0 }
window.game = game // start
if (flags.has('broken')) fail(7)

function fail(lives) {
  const left = lives - 1
  throw new Error('out of ' + left) // throw
}
function update() {
  requestAnimationFrame(update)
  const before = game.frames
  game.frames = before + 1 // update
  box.rotation.y = game.frames / 100
  try {
    if (before === game.failAt - 1) fail(1)
  } catch {}
  if (before === game.failAt) fail(3)
}
function draw() {
  requestAnimationFrame(draw)
  game.draws++
  renderer.render(scene, camera)
}
async function load(name) {
  const first = name + '!' // before await
  await new Promise((resolve) => setTimeout(resolve, 300))
  game.loaded = first // after await
}
box.onBeforeRender = () => {
  box.userData.drawn = true // redraw
}
addEventListener('keydown', ({ code }) => {
  game.keys++ // key
  if (code === 'KeyL') load('map')
  if (code === 'KeyR') (async () => fail(5))()
})
addEventListener('error', () => game.heard++)
addEventListener('unhandledrejection', () => game.heard++)
setInterval(() => {
  game.beats++ // timer
}, 50)
wirehud.expose('frames', () => {
  return game.frames // expose
})
wirehud.panel('own', (ui) => {
  ui.value('frames', game.frames) // panel
  if (ui.button('more')) {
    game.clicks++ // click
  }
})
if (flags.has('snapshots'))
  wirehud.snapshots({
    save: () => game.frames,
    restore(frames) {
      game.frames = frames // restore
      box.rotation.y = frames / 100
    },
  })
requestAnimationFrame(update)
requestAnimationFrame(draw)
`

const CLOCK = `
import { attach } from 'wirehud'
import { camera, renderer, scene } from './stage.js'
const { clock } = attach(renderer)
const game = (window.game = { frames: 0 })
clock.onTick(() => {
  const before = game.frames
  game.frames = before + 1 // update
})
renderer.setAnimationLoop(() => {
  clock.advance(5 / 60)
  renderer.render(scene, camera)
})
`

const NODES = `
import * as THREE from 'three/webgpu'
const renderer = new THREE.WebGPURenderer()
const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera()
const box = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ color: 0xff0000 }))
const game = (window.game = { frames: 0 })
box.name = 'box'
scene.add(box)
camera.position.z = 3
renderer.setSize(800, 500)
document.body.append(renderer.domElement)
renderer.setAnimationLoop(() => {
  const before = game.frames
  game.frames = before + 1 // update
  renderer.render(scene, camera)
})
`

const FIBER = `
import { Canvas, useFrame } from '@react-three/fiber'
import { createRoot } from 'react-dom/client'
import { Overlay } from 'wirehud/react'
const game = (window.game = { frames: 0, draws: 0 })
function Box() {
  useFrame(() => {
    const before = game.frames
    game.frames = before + 1 // update
  })
  useFrame(() => {
    game.draws++
  })
  return <mesh name="box"><boxGeometry /><meshBasicMaterial color="red" toneMapped={false} /></mesh>
}
createRoot(document.body.appendChild(document.createElement('div'))).render(
  <Canvas style={{ width: 800, height: 500 }}><Box />{location.search.includes('own') && <Overlay />}</Canvas>,
)
`

/** Five ticks in each frame, with bodies that come and go. `sounds` is an effect outside the world. */
const ENGINE = `
import { trait } from 'koota'
import { attach } from 'wirehud'
import { attachDevtools, Body, createHeadlessGame, registerTrait, Transform } from 'wirehud/engine'
import { camera, renderer, scene } from './stage.js'
const Age = trait({ ticks: 0 })
registerTrait('age', Age)
const game = (window.game = { frames: 0, sounds: 0, failAt: -1, after: 0 })

function ageing(world, { tick, random }) {
  const before = tick
  game.frames = before + 1 // update
  world.query(Age).updateEach(([age], entity) => {
    age.ticks++ // age
    if (age.ticks > 12) {
      game.sounds++
      entity.destroy() // destroy
    }
  })
  if (tick % 4 === 0) {
    world.spawn(Age, Transform({ x: random(), y: 2 }), Body({ shape: 'ball' })) // spawn
    game.sounds++ // spawned
  }
  if (tick === game.failAt) throw new Error('too old') // throw
}
function last() {
  game.after++
}
const hud = attach(renderer)
const made = createHeadlessGame({ scene: (world) => world.spawn(Transform, Body({ kind: 'fixed', width: 9 })), systems: [ageing, last] })
hud.waitFor(made)
const engine = await made
attachDevtools(engine)
hud.expose('sounds', () => game.sounds)
renderer.setAnimationLoop(() => {
  engine.clock.advance(5 / 60)
  renderer.render(scene, camera)
})
`

const SCRIPTS = { 'plain.js': PLAIN, 'clock.js': CLOCK, 'nodes.js': NODES, 'fiber.jsx': FIBER, 'engine.js': ENGINE }

const pageOf = (script) =>
  `<!doctype html><link rel="icon" href="data:," /><body style="margin: 0"><script type="module" src="./${script}"></script>`

/** The files of a project with these games. The page of `plain.js` is `plain.html`. */
export const filesOf = (...scripts) => ({
  'stage.js': STAGE,
  ...Object.fromEntries(
    scripts.flatMap((script) => [
      [script, SCRIPTS[script]],
      [script.replace(/\.jsx?$/, '.html'), pageOf(script)],
    ]),
  ),
})

/** What the tests do to the game of one script. */
export function playing(page, { url, lineOf }, script) {
  const say = async (line) => {
    const reply = await run(page, line)
    expect(reply.ok, `${line}: ${reply.text}`).toBe(true)
    return reply
  }
  const stop = async () => (await say('breaks')).data.debugger.stop
  const line = (mark) => lineOf(script, `// ${mark}`)
  /** Resolves after the browser has offered that many frames, whether or not the page is held. */
  const idle = (frames = 5) =>
    page.evaluate(async (count) => {
      const { requestAnimationFrame } = window[Symbol.for('wirehud.realTimers')] ?? window
      for (let i = 0; i < count; i++) await new Promise((resolve) => requestAnimationFrame(resolve))
    }, frames)
  const counts = () => page.evaluate(() => ({ ...window.game }))
  return {
    say,
    stop,
    line,
    idle,
    counts,
    open: (query = '') => open(page, `${url}/${script.replace(/\.jsx?$/, '.html')}${query}`),
    value: async (command) => (await say(command)).data,
    breakAt: (mark, rest = '') => say(`break at ${script}:${line(mark)} ${rest}`),
    async stopped() {
      await expect.poll(stop).not.toBeNull()
      await idle()
      return stop()
    },
    async runsOn() {
      const { frames } = await counts()
      await page.waitForFunction((before) => window.game.frames > before + 3, frames, { polling: 20 })
    },
    /** The colour in the middle of the canvas, as the overlay's screenshot has it. */
    middle: () =>
      page.evaluate(async () => {
        const image = await createImageBitmap(await window.wirehud.capture({ only: 'game' }))
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d')
        context.drawImage(image, 0, 0)
        return Array.from(context.getImageData(image.width / 2, image.height / 2, 1, 1).data).slice(0, 3)
      }),
    notices: () => page.evaluate(() => window.wirehud.notices.map(({ text }) => text).join('\n')),
  }
}
