// One small game, plain or in R3F, under a peer or under wirehud with some overlays.
import { advance, Canvas } from '@react-three/fiber'
import { Perf, getPerf } from 'r3f-perf'
import { createRoot } from 'react-dom/client'
import Stats from 'stats-gl'
import * as THREE from 'three'
import { attach } from 'wirehud'
import { Overlay } from 'wirehud/react'
import { cutDraws, cutWebGPUDraws } from './cut-draws.js'

const [WIDTH, HEIGHT] = [640, 360]
const requestFrame = window.requestAnimationFrame.bind(window)
let renderer
let frame
let check

/** Holds back a page's own animation frames between rounds, so that it takes nothing from the page being timed. */
const held = []
let running = true
window.requestAnimationFrame = (callback) =>
  running ? requestFrame(timed ? clocked(callback) : callback) : 1e9 + held.push(callback)

/** While `timed`, the time in the page's animation frames adds up here, with the microtasks that they queue. */
let [timed, spentMs] = [false, 0]
const clocked = (callback) => (time) => {
  const start = performance.now()
  callback(time)
  void Promise.resolve().then(() => (spentMs += performance.now() - start))
}

function createWorld() {
  const world = new THREE.Group()
  const [geometry, material] = [new THREE.BoxGeometry(0.1, 0.1, 0.1), new THREE.MeshLambertMaterial()]
  for (let i = 0; i < 20; i++) {
    const box = Object.assign(new THREE.Mesh(geometry, material), { castShadow: true, receiveShadow: true })
    world.add(box.translateX(i / 5 - 2).translateZ(-1))
  }
  const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true })
  sun.shadow.mapSize.setScalar(64)
  return world.add(sun)
}

function checkHud(overlays) {
  const { wirehud } = window
  if (overlays !== 'none' && !wirehud.read('stats').some((row) => /^gpu ms.*\d\.\d/.test(row)))
    throw new Error(`the GPU was not timed: ${wirehud.read('stats').join(', ')}`)
}

const GAMES = {
  plain(tool, world = createWorld()) {
    renderer = new THREE.WebGLRenderer()
    renderer.setSize(WIDTH, HEIGHT)
    renderer.shadowMap.enabled = true
    document.body.append(renderer.domElement)
    cutDraws(renderer.getContext())
    const scene = new THREE.Scene().add(world)
    const camera = new THREE.PerspectiveCamera().translateZ(5)
    frame = () => renderer.render(scene, camera)
    if (tool === 'stats-gl') {
      const stats = new Stats({ trackGPU: true })
      document.body.append(stats.dom)
      frame = () => (renderer.render(scene, camera), stats.update())
      return stats.init(renderer)
    }
    if (!tool) return undefined
    // At half size every panel has room, and software GL keeps up with the display.
    const hud = attach(renderer, { overlays: tool, flags: false, scale: 0.5 })
    if (tool.includes('audio')) hud.audio(new AudioContext())
    if (tool.includes('log')) for (let i = 0; i < 20; i++) console.log('line', i)
    check = () => checkHud(tool)
    return undefined
  },

  /** The same game, run by three's own loop. Its frames then come through `requestAnimationFrame` above. */
  async looped(tool) {
    await GAMES.plain(tool)
    renderer.setAnimationLoop(frame)
    frame = () => {}
  },

  /** An empty scene, whose own time is small enough for a hundredth of a millisecond to show beside it. */
  async empty(tool) {
    await GAMES.plain(tool, new THREE.Group())
  },

  /** The same game on WebGPU. three's Inspector has its Performance tab open, which lists the passes and their times. */
  async webgpu(tool) {
    const { WebGPURenderer } = await import('three/webgpu')
    renderer = await new WebGPURenderer().init()
    if (!renderer.backend.isWebGPUBackend) throw new Error('this browser has no WebGPU')
    renderer.setSize(WIDTH, HEIGHT)
    renderer.shadowMap.enabled = true
    document.body.append(renderer.domElement)
    cutWebGPUDraws()
    // The output pass is one triangle already.
    renderer.setScissor(0, 0, 8, 8)
    renderer.setScissorTest(true)
    if (tool === 'inspector') {
      const { Inspector } = await import('three/addons/inspector/Inspector.js')
      renderer.inspector = new Inspector()
      renderer.inspector.profiler.togglePanel()
      check = () => {
        if (!renderer.inspector.frames.some(({ gpu }) => gpu > 0)) throw new Error('the Inspector timed nothing')
      }
    } else if (tool) {
      const hud = attach(renderer, { overlays: tool, flags: false, scale: 0.5 })
      check = () => {
        checkHud(tool)
        if (!hud.read('gpu').some((row) => /^scene \d/.test(row))) throw new Error('the passes were not timed')
      }
    }
    const scene = new THREE.Scene().add(createWorld())
    const camera = new THREE.PerspectiveCamera().translateZ(5)
    await renderer.setAnimationLoop(() => renderer.render(scene, camera))
    frame = () => {}
  },

  async r3f(tool) {
    const root = createRoot(document.body.appendChild(document.createElement('div')))
    const { gl } = await new Promise((onCreated) =>
      root.render(
        <Canvas shadows frameloop="never" gl={{ antialias: false }} style={{ height: HEIGHT }} onCreated={onCreated}>
          <primitive object={createWorld()} />
          {tool === 'r3f-perf' ? <Perf /> : tool ? <Overlay overlays={tool} flags={false} /> : null}
        </Canvas>,
      ),
    )
    cutDraws(gl.getContext())
    frame = () => advance(performance.now() / 1000)
    check = () => {
      if (tool === 'r3f-perf' && !(getPerf().log?.fps > 0)) throw new Error('r3f-perf measured nothing')
      if (tool && tool !== 'r3f-perf') checkHud(tool)
    }
  },
}

window.loops = {
  setUp: (game, tool) => GAMES[game](tool),

  /** Runs frames back to back, until the JIT has settled as it would in a few minutes of play. */
  async warm(frames) {
    running = false
    // A loop of animation frames, so that a tool's wrapper around those is warmed too.
    const next = () => (--frames > 0 && window.requestAnimationFrame(next), frame())
    window.requestAnimationFrame(next)
    while (frames > 0) {
      await (frames % 40 ? scheduler.yield() : new Promise(requestFrame))
      // Nothing else keeps a page from running far ahead of WebGPU.
      if (frames % 10 === 0) await renderer?.backend?.device?.queue.onSubmittedWorkDone()
      for (const callback of held.splice(0)) callback(performance.now())
    }
  },

  /** The mean time inside a frame's callbacks: in the first `leadIn` frames of a run, and in the `frames` after them. */
  async inCallbacks(leadIn, frames) {
    let leadMs
    ;[timed, spentMs] = [true, 0]
    await loops.run(leadIn + frames, (left) => left === frames && (leadMs = spentMs))
    return [leadMs / leadIn, (spentMs - leadMs) / frames]
  },

  async run(frames, onFrame) {
    running = true
    for (const callback of held.splice(0)) requestFrame(callback)
    await new Promise((done) => {
      const next = () => {
        window.requestAnimationFrame(--frames > 0 ? next : done)
        frame()
        onFrame?.(frames)
      }
      window.requestAnimationFrame(next)
    })
    running = false
  },

  check: () => check?.(),
}
