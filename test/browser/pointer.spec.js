import { chromiumSession, expect, test } from './fixture.js'

const EVENTS = 'pointerdown pointerup mousedown mouseup click dblclick contextmenu wheel touchstart touchend keydown'

/** An idle game with orbit controls, under a panel with a button, a slider and a text field. Rows are 20 high, or 28. */
const start = (run) =>
  run(async (types) => {
    const { OrbitControls } = await loadOrbitControls()
    const game = await createGame({ width: 360, height: 640 })
    const hud = attach(game.renderer, { overlays: '-stats' })
    const state = { clicks: 0, fog: 0, name: 'Ada' }
    Object.assign(window, {
      game,
      hud,
      state,
      heard: [],
      orbit: new OrbitControls(game.camera, game.renderer.domElement),
    })
    for (const type of types.split(' ')) document.addEventListener(type, () => heard.push(type), true)
    const build = (ui) => {
      if (ui.button('go')) state.clicks++
      ui.tooltip('A tip')
      state.fog = ui.slider('fog', state.fog, 0, 1)
      state.name = ui.textField('name', state.name)
    }
    hud.panel('p', build, { on: true })
    await game.tick()
  }, EVENTS)
const settled = (run) =>
  run(async () => {
    await hud.run('wait 2')
    return { ...state, heard: heard.splice(0).join(' '), turned: Math.abs(orbit.getAzimuthalAngle()) > 0.01 }
  })
const title = (run) => run(async () => (await captured(hud)).find(0x5cc8ff))

async function drag({ mouse }, from, to) {
  await mouse.move(...from)
  await mouse.down()
  await mouse.move(...to, { steps: 3 })
  await mouse.up()
}

test('a press on a panel never reaches the game, and one beside it always does', async ({ run, page }) => {
  await start(run)
  await page.mouse.dblclick(100, 70)
  await page.mouse.click(100, 70, { button: 'right' })
  await page.mouse.wheel(0, 100)
  await drag(page, [120, 90], [340, 300])
  expect(await settled(run)).toMatchObject({ clicks: 2, fog: 1, heard: '', turned: false })
  expect(await run(() => hud.wantsPointer)).toBe(false)

  // This one ends on the button.
  await drag(page, [262, 70], [100, 70])
  expect(await settled(run)).toMatchObject({
    clicks: 2,
    heard: 'pointerdown mousedown pointerup mouseup click',
    turned: true,
  })
  await page.mouse.move(101, 70)
  expect(await run(async () => [hud.wantsPointer, (await captured(hud)).find(0x5c6773).count > 100])).toEqual([
    true,
    true,
  ])

  await run(() => hud.run('overlay p off'))
  await page.mouse.click(100, 70)
  expect((await settled(run)).heard).toContain('click')
})

test('an element of the page that lies over a panel keeps its clicks, and a scaled canvas is hit truly', async ({
  run,
  page,
}) => {
  await start(run)
  await run(() => {
    Object.assign(game.renderer.domElement.style, { width: '180px', height: '320px', marginLeft: '100px' })
    document.body.appendChild(document.createElement('button')).style =
      'position:fixed;left:100px;top:24px;width:40px;height:20px'
  })
  await page.mouse.click(120, 35)
  expect(await settled(run)).toMatchObject({ clicks: 0, heard: expect.stringContaining('click') })
  await page.mouse.click(160, 35)
  expect(await settled(run)).toMatchObject({ clicks: 1, heard: '' })
})

test('a text field takes the keyboard, commits on Enter or a press elsewhere, and Escape undoes', async ({
  run,
  page,
}) => {
  await start(run)
  const typeIn = async (text) => {
    await page.mouse.click(200, 110)
    await page.keyboard.type(text)
    expect(await run(() => hud.wantsKeyboard)).toBe(true)
  }
  await typeIn('Ада `w')
  await page.keyboard.press('Enter')
  expect(await settled(run)).toMatchObject({ name: 'Ада `w', heard: '' })
  await typeIn('no')
  await page.keyboard.press('Escape')
  expect((await settled(run)).name).toBe('Ада `w')
  await typeIn('Bo')
  await page.mouse.click(300, 400)
  expect([(await settled(run)).name, await run(() => hud.wantsKeyboard)]).toEqual(['Bo', false])
})

test('a panel folds, moves to another corner and closes', async ({ run, page }) => {
  await start(run)
  await page.mouse.click(100, 46)
  expect((await title(run)).bottom).toBeLessThan(56)
  await drag(page, [100, 46], [300, 500])
  expect(await title(run)).toMatchObject({ left: expect.closeTo(122, -1), top: expect.closeTo(620, -1) })
  await page.mouse.click(342, 622)
  expect([(await title(run)).count, (await settled(run)).heard]).toEqual([0, ''])
})

test('a test clicks a widget by its name, and hears of a wrong one', async ({ run }) => {
  await start(run)
  const result = await run(async () => {
    await hud.run('overlay p off')
    await hud.click('p/go')
    await hud.click('p/name', 'a; "b"')
    return [state, await hud.click('p/fog', 2).catch(({ message }) => message)]
  })
  expect(result).toEqual([{ clicks: 1, fog: 0, name: 'a; "b"' }, 'click: fog takes a number from 0 up to 1, got "2".'])
})

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true })

  async function touch(page, from, to = from) {
    const session = await chromiumSession(page)
    const send = (type, points, timestamp) => {
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }))
      return session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp })
    }
    // A tap must be short, so both of its events carry one time, however late the second is sent.
    const tapTime = to === from ? Date.now() / 1000 : undefined
    await send('touchStart', from, tapTime)
    if (to !== from) await send('touchMove', to)
    await send('touchEnd', [], tapTime)
  }

  test('a tap works a widget with no hover first, and a finger drags a panel', async ({ run, page }) => {
    await start(run)
    await touch(page, [[100, 90]])
    await touch(page, [[120, 118]], [[300, 126]])
    await touch(page, [[100, 56]], [[100, 500]])
    expect(await settled(run)).toMatchObject({ clicks: 1, fog: 1, heard: '', turned: false })
    expect((await title(run)).top).toBeGreaterThan(500)
    await touch(page, [[300, 200]], [[200, 200]])
    expect(await settled(run)).toMatchObject({ heard: expect.stringContaining('touchstart'), turned: true })
  })

  test('three fingers open the console, which has keys for Tab and for closing', async ({ run, page }) => {
    await start(run)
    const fingers = [100, 160, 220].map((x) => [x, 300])
    const open = () =>
      run(async () => {
        await hud.run('wait')
        return hud.wantsKeyboard
      })
    await touch(page, fingers.slice(1))
    await touch(
      page,
      fingers,
      fingers.map(([x]) => [x, 400]),
    )
    expect(await open()).toBe(false)
    await touch(page, fingers)
    expect(await open()).toBe(true)
    await page.keyboard.insertText('pau')
    await touch(page, [[270, 625]])
    await expect(page.getByLabel('wirehud console')).toHaveValue('pause ')
    await expect(page.getByLabel('wirehud console')).toBeFocused()
    await touch(page, [[345, 625]])
    expect(await open()).toBe(false)
  })
})
