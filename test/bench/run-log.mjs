// What links to the source add to a frame that logs 1,000 lines, with the log panel open.
import { open, run, startProject } from '../vite/project.js'
import { median, threadClock } from './timing.mjs'

const FRAMES = 10
const ROUNDS = 5
const GAME = `import * as THREE from 'three'
const renderer = new THREE.WebGLRenderer()
const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera()
document.body.append(renderer.domElement)
function update(id: number, depth: number): void {
  if (depth > 0) update(id, depth - 1)
  else console.log('enemy', id)
}
window.play = async (frames: number) => {
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame)
    for (let id = 0; id < 1000; id++) update(id, 5)
    renderer.render(scene, camera)
  }
}
renderer.render(scene, camera)
`

/** A silent console leaves wirehud's own cost. Without the link, the overlay is as it is without the plugin. */
function prepare({ silent, linked }) {
  if (silent) console.log = () => {}
  if (!linked) Object.defineProperty(window, Symbol.for('wirehud.plugin'), { get: () => undefined, set() {} })
}

async function openSide(browser, url, settings) {
  const page = await browser.newPage()
  await page.addInitScript(prepare, settings)
  await open(page, url)
  await run(page, 'overlay log')
  const threadMs = await threadClock(page)
  const round = async () => {
    const before = await threadMs()
    await page.evaluate((frames) => window.play(frames), FRAMES)
    return ((await threadMs()) - before) / FRAMES
  }
  await round()
  const { data } = await run(page, 'log 1')
  if (Boolean(data[0].place) !== settings.linked) throw new Error('the sides do not differ in their links')
  return { page, round, times: [] }
}

export async function measureLogLinks(browser) {
  const files = { 'index.html': '<body><script type="module" src="/main.ts"></script>', 'main.ts': GAME }
  const project = await startProject({ files, options: {} })
  const table = {}
  try {
    for (const silent of [true, false]) {
      const sides = []
      for (const linked of [true, false]) sides.push(await openSide(browser, project.url, { silent, linked }))
      for (let i = 0; i < ROUNDS; i++) for (const side of sides) side.times.push(await side.round())
      const [linkedMs, plainMs] = sides.map(({ times }) => median(times))
      table[`1,000 log lines a frame${silent ? ', into a silent console' : ''}`] = {
        'ms with links / without': `${linkedMs.toFixed(1)} / ${plainMs.toFixed(1)} = ${(linkedMs / plainMs).toFixed(2)}×`,
      }
      for (const { page } of sides) await page.close()
    }
  } finally {
    await project.close()
  }
  return table
}
