import { PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { cannon } from './cannon.js'
import { cutDraws, cutWebGPUDraws } from './cut-draws.js'
import { drawing } from './drawing.js'

const CASES = { ...cannon, ...drawing }
const nextFrame = () => new Promise(requestAnimationFrame)
let stage
let work
let frame = 0

/** Runs one frame, and returns its main-thread milliseconds, or with `whole` those until its pixels are done. */
async function timeFrame(paced, whole) {
  await work.before?.(++frame)
  await (paced ? nextFrame() : scheduler.yield())
  work.untimed?.(++frame)
  const start = performance.now()
  work.frame?.(++frame)
  if (work.render) work.render()
  else stage.renderer.render(stage.scene, stage.camera)
  // The overlay paints in a microtask, which this takes in.
  await Promise.resolve()
  const ms = performance.now() - start
  // Waiting for the GPU here keeps its backlog out of the next frame's time.
  if (stage.device) await stage.device.queue.onSubmittedWorkDone()
  else {
    const gl = stage.renderer.getContext()
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4))
  }
  return whole ? performance.now() - start : ms
}

async function createWebGPURenderer() {
  const { WebGPURenderer } = await import('three/webgpu')
  const renderer = await new WebGPURenderer().init()
  if (!renderer.backend.isWebGPUBackend) throw new Error('this browser has no WebGPU')
  renderer.backend.device.addEventListener('uncapturederror', ({ error }) => reportError(new Error(error.message)))
  return renderer
}

window.bench = {
  async setUp(name, webGPU) {
    const renderer = webGPU ? await createWebGPURenderer() : new WebGLRenderer()
    renderer.setSize(640, 360)
    document.body.append(renderer.domElement)
    const camera = new PerspectiveCamera(50, 640 / 360, 1, 1000)
    camera.position.set(0, 120, 190)
    camera.lookAt(0, 0, 0)
    stage = { renderer, camera, scene: new Scene(), device: renderer.backend?.device }
    work = await CASES[name](stage)
  },

  async run({ frames, raster, paced = raster, whole }) {
    const cut = () => (stage.device ? cutWebGPUDraws() : cutDraws(stage.renderer.getContext()))
    const restore = raster ? null : cut()
    const times = []
    while (times.length < frames) times.push(await timeFrame(paced, whole))
    restore?.()
    return times
  },

  /** Frames of a game's own loop, with nothing else allocating. */
  loop(frames) {
    const restore = cutDraws(stage.renderer.getContext())
    return new Promise((done) =>
      stage.renderer.setAnimationLoop(() => {
        work.frame(++frame)
        stage.renderer.render(stage.scene, stage.camera)
        if (--frames === 0) done(restore(), stage.renderer.setAnimationLoop(null))
      }),
    )
  },

  /** Throws if the case did not draw what it claims to. */
  check: () => work.check?.(),
}
