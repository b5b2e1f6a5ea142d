import { PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { cutDraws } from './cut-draws.js'
import { drawing } from './drawing.js'

const CASES = { ...drawing }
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
  const gl = stage.renderer.getContext()
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4))
  return whole ? performance.now() - start : ms
}

window.bench = {
  async setUp(name) {
    const renderer = new WebGLRenderer()
    renderer.setSize(640, 360)
    document.body.append(renderer.domElement)
    const camera = new PerspectiveCamera(50, 640 / 360, 1, 1000)
    camera.position.set(0, 120, 190)
    camera.lookAt(0, 0, 0)
    stage = { renderer, camera, scene: new Scene() }
    work = await CASES[name](stage)
  },

  async run({ frames, raster, paced = raster, whole }) {
    const restore = raster ? null : cutDraws(stage.renderer.getContext())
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
