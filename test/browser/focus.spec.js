import { start } from './console-game.js'
import { expect, test } from './fixture.js'

const press = async (page, keys) => {
  for (const key of keys.split(' ')) await page.keyboard.press(key)
}
const pressed = (run) => run(() => keys.splice(0).filter((key) => key.startsWith('keydown')))

/** Row n of the panel has its middle at y = 70 + 20 n. */
async function startPanel(run) {
  await start(run)
  await run(async () => {
    const state = { at: v(), sky: 'day', god: false, fog: 0, row: -1, name: '' }
    const build = (ui) => {
      state.at = ui.vector('at', state.at)
      state.sky = ui.choice('sky', state.sky, ['day', 'dusk', 'night'])
      state.god = ui.toggle('god', state.god)
      state.fog = ui.slider('fog', state.fog)
      state.row = ui.list('rows', state.row, { length: 50, at: String })
      state.name = ui.textField('name', state.name)
    }
    window.state = state
    hud.panel('p', build, { on: true })
    await game.tick()
  })
}

test('Tab goes through the widgets, each takes its keys, and the game gets none of them', async ({ run, page }) => {
  await startPanel(run)
  await page.mouse.click(130, 70)
  await press(page, '1 Tab 9 Tab 3 Shift+Tab 2 Tab Tab ArrowDown Tab Space Tab End ArrowLeft')
  const ring = await run(async () => {
    const picture = await captured(hud)
    return picture.where((x, y) => y === 120 && picture.at(x, y) === 0x5cc8ff).count
  })
  expect(ring).toBeGreaterThan(80)
  // The last field lies under the foot of the canvas, so the panel has to scroll to it.
  await press(page, 'Tab Tab End ArrowUp Tab')
  await run(() => hud.run('wait 2'))
  await press(page, 'o k Enter')
  expect(await run(() => state)).toEqual({
    at: { x: 1, y: 2, z: 3 },
    sky: 'dusk',
    god: true,
    fog: 0.99,
    row: 48,
    name: 'ok',
  })
  expect(await run(() => [keys, hud.wantsKeyboard])).toEqual([[], false])
})

test('arrows work a list, Escape closes a choice, and then the game has its keys again', async ({ run, page }) => {
  await startPanel(run)
  await page.mouse.click(130, 168)
  await press(page, 'ArrowDown ArrowDown')
  expect([await run(() => [state.row, hud.wantsKeyboard]), await pressed(run)]).toEqual([[2, true], []])
  await press(page, 'KeyW ArrowDown')
  expect([await run(() => state.row), await pressed(run)]).toEqual([2, ['keydown KeyW', 'keydown ArrowDown']])

  await page.mouse.click(130, 90)
  await expect.poll(() => run(() => hud.read('p'))).toContain('night')
  await press(page, 'Escape')
  expect([await run(() => hud.read('p').includes('night')), await pressed(run)]).toEqual([false, []])
  await press(page, 'Escape')
  expect(await pressed(run)).toEqual(['keydown Escape'])

  await run(() => hud.run('wait'))
  await page.mouse.click(130, 110)
  await press(page, 'Space')
  await run(() => hud.run('wait'))
  expect([await run(() => state.god), await pressed(run)]).toEqual([true, ['keydown Space']])
})

test('a half-typed value goes to the object that it was typed for, or nowhere', async ({ run, page }) => {
  await run(async () => {
    window.game = await createGame({ width: 900, height: 400 })
    window.planes = ['a', 'b', 'c'].map((name, i) => {
      const plane = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial())
      plane.position.y = 1.5 * (i - 1)
      return Object.assign(plane, { name })
    })
    game.scene.clear().add(...planes)
    window.hud = attach(game.renderer, { overlays: '-stats' })
    game.loop()
    await hud.run('edit; select a; wait 2')
  })
  const typeX = async (text) => {
    await page.mouse.click(720, 82)
    await page.keyboard.type(text)
    await expect(page.getByLabel(/position x/)).toHaveValue(text)
  }
  const xs = () =>
    run(async () => {
      await hud.run('wait 3')
      return [hud.read('inspector')[0], ...planes.map(({ position }) => position.x)]
    })

  await typeX('2')
  await run(async () => {
    for (const type of ['pointerdown', 'pointerup']) {
      game.renderer.domElement.dispatchEvent(new PointerEvent(type, { clientX: 450, clientY: 200, bubbles: true }))
      await Promise.resolve()
    }
  })
  expect(await xs()).toEqual(['inspector b', 2, 0, 0])
  await typeX('3')
  await run(() => hud.run('select c'))
  await xs()
  await page.keyboard.press('Enter')
  expect(await xs()).toEqual(['inspector c', 2, 0, 0])
  await typeX('4')
  await run(() => void planes[2].removeFromParent())
  await expect.poll(() => run(() => hud.wantsKeyboard)).toBe(false)
  await run(() => hud.run('select b'))
  expect(await xs()).toEqual(['inspector b', 2, 0, 0])
})

test("a game's own panel gets a typed value before the game hears the press that ends it", async ({ run, page }) => {
  await start(run)
  await run(async () => {
    window.units = [{ hp: 1 }, { hp: 1 }]
    let [unit] = units
    game.renderer.domElement.onpointerdown = () => (unit = units[1])
    hud.panel('p', (ui) => void (unit.hp = ui.number('hp', unit.hp)), { on: true })
    await game.tick()
  })
  await page.mouse.click(130, 70)
  await page.keyboard.type('7')
  await page.mouse.click(400, 200)
  expect(await run(() => game.ticks(2).then(() => units))).toEqual([{ hp: 7 }, { hp: 1 }])
})

test('two clicks on step are two ticks, though the first one pauses the game', async ({ run, page }) => {
  await start(run)
  await run(async () => {
    window.ticks = 0
    hud.clock.onTick(() => ticks++)
    game.loop(() => hud.clock.advance(0))
    await hud.run('overlay time; wait 2')
  })
  for (let i = 0; i < 2; i++) {
    await page.mouse.click(88, 70)
    await run(() => hud.run('wait 3'))
  }
  expect(await run(() => [ticks, hud.notices[0].text])).toEqual([2, 'paused at tick 2'])
})

test('a pause moves no control of the timeline', async ({ run }) => {
  const [running, paused] = await run(async () => {
    const { attachDevtools, createHeadlessGame, Transform } = await loadEngine()
    const { renderer, loop } = await createGame({ width: 900, height: 500 })
    const hud = attach(renderer, { overlays: '-stats' })
    const chatter = () => console.log('a line that is much too long for one row of the timeline')
    attachDevtools(await createHeadlessGame({ scene: (world) => world.spawn(Transform), systems: [chatter] }))
    loop(() => hud.clock.advance(1 / 60))
    const controls = async (line) => {
      await hud.run(line)
      const picture = await captured(hud)
      const { top, bottom } = picture.where((x, y) => x > 600 && picture.at(x, y) === 0x30363d)
      return [top, bottom]
    }
    return [await controls('edit; overlay inspector off; wait 9'), await controls('pause; wait 2')]
  })
  expect(running[0]).toBeGreaterThan(250)
  expect(paused).toEqual(running)
})

test('on a phone with the console open, notices move and cover no panel', async ({ run, page }) => {
  await start(run)
  await page.keyboard.press('Backquote')
  const changes = await run(async () => {
    game.renderer.setSize(360, 640)
    game.scene.clear()
    let rows = 3
    hud.panel('p', (ui) => Array.from({ length: rows }, (_, i) => ui.button(`b${i}`)), { on: true })
    const changes = []
    for (rows of [3, 50]) {
      const before = await game.frame()
      const undos = ['short', 'long '.repeat(30), 'third'].map((text, i) => hud.notice(`n${i}`, text))
      const after = await game.frame()
      changes.push({
        overOverlay: after.diff(before, (x, y) => before.at(x, y) === 0x203040).count,
        plateRows: after.where((x, y) => x === 9 && after.at(x, y) === 0xffc24d).count,
      })
      for (const undo of undos) undo()
    }
    return changes
  })
  expect(changes).toEqual([
    { overOverlay: 0, plateRows: 20 + 84 + 20 },
    { overOverlay: 0, plateRows: 20 },
  ])
})
