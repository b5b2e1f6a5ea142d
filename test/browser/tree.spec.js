import { expect, test } from './fixture.js'

const say = (page, line) => page.evaluate(async (text) => (await wirehud.run(text)).text, line)
const BOX_ROW = /^ +Box +o\d+$/m

/** Opens the R3F game with some HTML before its own scripts. */
async function openFiberGame(page, before) {
  await page.route('**/games/?fiber', async (route) => {
    const body = (await (await route.fetch()).text()).replace('<title>', `${before}<title>`)
    await route.fulfill({ contentType: 'text/html', body })
  })
  await page.route('/wirehud.js', (route) => route.fulfill({ path: 'dist/wirehud.js', contentType: 'text/javascript' }))
  await page.goto('/test/games/?fiber')
  await page.waitForFunction(() => window.wirehud && window.state?.frames > 0)
}

test('injected into an R3F game, rows have the names of their components', async ({ hud }) => {
  await hud.open('/test/games/?fiber', { step: 1 })
  expect((await hud.run('tree')).text).toMatch(BOX_ROW)
  expect((await hud.run('select Box')).text).toBe('Box')
})

test("under a script tag too, and the page's own React hook goes on hearing of commits @long", async ({ page }) => {
  const own =
    'window.commits = 0; __REACT_DEVTOOLS_GLOBAL_HOOK__ = { supportsFiber: true, inject: () => 1, onCommitFiberRoot() { commits++ } }'
  await openFiberGame(page, `<script>${own}</script><script src="/wirehud.js"></script>`)
  expect(await say(page, 'tree')).toMatch(BOX_ROW)
  expect(await page.evaluate(() => commits)).toBeGreaterThan(0)
})

test('where the page has locked the hook, rows keep their plain names @long', async ({ page }) => {
  const locked = `Object.defineProperty(window, '__REACT_DEVTOOLS_GLOBAL_HOOK__', { value: Object.freeze({ isDisabled: true }) })`
  await openFiberGame(page, `<script>${locked}</script><script src="/wirehud.js"></script>`)
  expect(await say(page, 'tree')).toMatch(/^ +Mesh \(Box, textured\) +o\d+$/m)
})

test('under wirehud/auto too @long', async ({ page }) => {
  await page.goto('/test/games/?autoFiber')
  await page.waitForFunction(() => window.wirehud && window.state?.frames > 0)
  expect(await say(page, 'tree')).toMatch(BOX_ROW)
})

test('an edit and its revert give the same pixels, and a hierarchy 3,000 deep shows in the panels @long', async ({
  run,
}) => {
  const result = await run(async () => {
    const { renderer, scene, box, loop } = await createGame({ width: 900, height: 600 })
    const hud = attach(renderer, { overlays: '-stats' })
    box.name = 'crate'
    box.material.color.setRGB(6, 0.2, 0.05)
    box.matrixAutoUpdate = false
    box.matrix.makeShear(0.5, 0, 0, 0, 0, 0)
    let last = scene
    for (let i = 1; i <= 3000; i++)
      last = last.add(Object.assign(new THREE.Group(), { name: `link${i}` })).children.at(-1)
    loop()
    await hud.ready
    const pictureAfter = async (line) => {
      const { ok, text } = await hud.run(line)
      if (!ok) throw new Error(text)
      return new Uint8Array(await (await hud.capture({ only: 'game' })).arrayBuffer()).join()
    }
    const before = await pictureAfter('select crate')
    const edited = await pictureAfter('set crate color blue; set crate rotation 1 1 0')
    const reverted = await pictureAfter('revert')
    await pictureAfter('edit; select link3000')
    const described = await hud.run('describe')
    return {
      same: [edited === before, reverted === before],
      tree: hud.read('tree').join(),
      described: described.text,
      path: described.data.path.length,
    }
  })
  expect(result).toEqual({
    same: [false, true],
    tree: expect.stringMatching(/> +link3000/),
    described: expect.stringMatching(/^Scene > link1 .* > \(2,989 more\) > .* link3000\n[^]*on screen/),
    path: 3001,
  })
})

test('in a pause, the outline of a large group appears by itself', async ({ run }) => {
  const rect = await run(async () => {
    const game = await createGame({ orthographic: true })
    const group = Object.assign(new THREE.Group(), { name: 'crowd' })
    group.add(new THREE.Mesh(new THREE.PlaneGeometry(2, 1), new THREE.MeshBasicMaterial()))
    for (let i = 0; i < 10_000; i++) group.add(new THREE.Object3D())
    game.scene.clear().add(group)
    const hud = await attachLoaded(game.renderer)
    game.loop()
    await hud.run('pause; edit on; select crowd')
    const { devtools } = await loadEngine()
    const shown = () => devtools.getState().screenRects[`o${group.id}`]
    for (let i = 0; i < 300 && !shown(); i++) await hud.capture()
    return shown()
  })
  expect(rect).toEqual({ x: 120, y: 100, width: 80, height: 40 })
})
