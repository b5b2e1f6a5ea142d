import { expect, test } from './fixture.js'

/**
 * Each step is a word and a renderer: `new` makes it, `show` puts its canvas on the page, `draw` renders, `panel` calls
 * attach and adds a panel, and `drop` disposes of it. The game's own renderer is `main`.
 */
const ORDERS = [
  'new probe, new main, show main, panel main',
  'new probe, draw probe, new main, panel main, show main',
  'new probe, new main, show main, draw main, panel main',
  'new probe, new main, draw main, show main, draw main, panel main',
  'new probe, new main, drop probe, show main, panel main',
  'new probe, new main, drop probe, show main, draw main, panel main',
  'new main, new probe, draw probe, show main, panel main',
  'new main, panel main, new thumb, show thumb, draw thumb, show main',
  'new probe, new main, show main, panel main, draw main, new thumb, show thumb, draw thumb',
  'new probe, new main, new thumb, show main, panel main, panel thumb, draw thumb',
]

async function play([orders, entry]) {
  if (entry === 'module') await loadAuto()
  const results = {}
  for (const order of orders) {
    const renderers = {}
    const huds = {}
    const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera().translateZ(5)]
    const steps = {
      new: (name) => (renderers[name] = new THREE.WebGLRenderer()).setSize(300, 400),
      show: (name) => document.body.append(renderers[name].domElement),
      draw: (name) => renderers[name].render(scene, camera),
      drop: (name) => renderers[name].dispose(),
      panel(name) {
        huds[name] = attach(renderers[name])
        huds[name].panel('mine', (ui) => ui.value('a', 1, { swatch: 0xff8001 }), { on: true })
      },
    }
    for (const [step, name] of order.split(', ').map((words) => words.split(' '))) steps[step](name)
    await nextFrame()
    steps.draw('main')
    await nextFrame()
    draw.point(v(2, -2), 0x00ff00)
    steps.draw('main')
    await Promise.resolve()
    const picture = pictureOf(renderers.main.domElement)
    results[order] = {
      panel: picture.find(0xff8001).count > 0,
      shape: picture.find(0x00ff00).count > 0,
      first: window.wirehud === huds.main,
    }
    for (const hud of Object.values(huds)) hud.dispose()
    for (const renderer of Object.values(renderers)) {
      renderer.dispose()
      renderer.forceContextLoss()
      renderer.domElement.remove()
    }
  }
  return results
}

const allWell = (orders) =>
  Object.fromEntries(orders.map((order) => [order, { panel: true, shape: true, first: true }]))

test("under wirehud/auto, the game's panel and shapes show after an off-page renderer", async ({ run }) => {
  const orders = ORDERS.slice(0, 2)
  expect(await run(play, [orders, 'module'])).toEqual(allWell(orders))
})

test('under wirehud/auto, they show in any order of renderers @long', async ({ run }) => {
  expect(await run(play, [ORDERS, 'module'])).toEqual(allWell(ORDERS))
})

test('beside the script tag, they show in any order of renderers @long', async ({ run, page }) => {
  await page.addScriptTag({ path: 'dist/wirehud.js' })
  expect(await run(play, [ORDERS, 'script'])).toEqual(allWell(ORDERS))
})
