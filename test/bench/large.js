// Runs one row of large/, as a bare game or under wirehud. Each file there exports a list of rows:
//   title, goal      as they are printed
//   raster           true to draw in full. Otherwise each draw call is cut to one primitive
//   build(stage)     fills the scene, and may return the game's work for each frame
//   use(hud, stage)  does what the user does. It returns `check`, which throws unless the work was done, and may return `frame`
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { attach } from 'wirehud'
import { cutDraws } from './cut-draws.js'

const ROWS = Object.values(import.meta.glob('./large/*.js', { eager: true, import: 'default' })).flat()
// Taken before the overlay wraps them, so that frames are timed in a pause too.
const requestFrame = window.requestAnimationFrame.bind(window)
const realNow = performance.now.bind(performance)
let user = {}

/** The browser reports each task of the main thread that takes over 50 ms. */
const longTasks = []
const longTaskWatch = new PerformanceObserver((list) => longTasks.push(...list.getEntries()))

window.large = {
  rows: ROWS.map(({ title, goal }) => ({ title, goal })),

  async setUp(title, withOverlay) {
    const row = ROWS.find((each) => each.title === title)
    const renderer = new WebGLRenderer()
    renderer.setSize(640, 360)
    document.body.append(renderer.domElement)
    // A pick's draw calls, which go to a target of the overlay's, stay whole.
    if (!row.raster) cutDraws(renderer.getContext(), () => renderer.getRenderTarget() === null)
    const stage = { renderer, scene: new Scene(), camera: new PerspectiveCamera(50, 640 / 360, 1, 1000) }
    stage.camera.position.z = 10
    const hud = withOverlay ? attach(renderer) : null
    const work = row.build(stage)
    let frame = 0
    const loop = () => {
      requestAnimationFrame(loop)
      work?.(frame++)
      renderer.render(stage.scene, stage.camera)
    }
    loop()
    if (!hud) return
    await hud.ready
    user = await row.use(hud, stage)
  },

  /** The milliseconds between animation frames. */
  async run(frames) {
    const gaps = []
    await new Promise(requestFrame)
    longTaskWatch.observe({ type: 'longtask' })
    let last = realNow()
    for (let frame = 0; frame < frames; frame++) {
      user.frame?.(frame)
      await new Promise(requestFrame)
      const now = realNow()
      gaps.push(now - last)
      last = now
    }
    return gaps
  },

  longestTask: () => Math.max(0, ...longTasks.map(({ duration }) => duration)),

  check: () => user.check?.(),
}
