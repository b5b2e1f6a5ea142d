import { PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { drawing } from './drawing.js'

const CASES = { ...drawing }
const nextFrame = () => new Promise(requestAnimationFrame)
let running

/** Runs one frame, and returns its main-thread milliseconds, with the microtask in which the overlay paints. */
async function timeFrame(n) {
  const { stage, work } = running
  await work.untimed?.(n)
  await nextFrame()
  const start = performance.now()
  work.frame?.(n)
  if (work.render) work.render()
  else stage.renderer.render(stage.scene, stage.camera)
  await Promise.resolve()
  const ms = performance.now() - start
  // Waiting for software GL here keeps its backlog out of the next frame's time.
  const gl = stage.renderer.getContext()
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4))
  return ms
}

window.bench = {
  async setUp(name) {
    const renderer = new WebGLRenderer()
    renderer.setSize(640, 360)
    document.body.append(renderer.domElement)
    const camera = new PerspectiveCamera(50, 640 / 360, 1, 1000)
    camera.position.set(0, 120, 190)
    camera.lookAt(0, 0, 0)
    const stage = { renderer, camera, scene: new Scene() }
    running = { stage, work: await CASES[name](stage) }
  },

  async run(frames) {
    const times = []
    for (let n = 0; n < frames; n++) times.push(await timeFrame((running.count = (running.count ?? 0) + 1)))
    return times
  },

  /** Throws if the case did not draw what it claims to. */
  check: () => running.work.check?.(),
}
