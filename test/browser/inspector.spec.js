import { readFile } from 'node:fs/promises'
import { expect, openSample, test } from './fixture.js'

const line = (page, text) => page.evaluate((command) => wirehud.run(command), text)
const data = async (page, text) => {
  const reply = await line(page, text)
  expect(reply.ok, reply.text).toBe(true)
  return reply.data
}
const read = (page, panel) => expect.poll(() => page.evaluate((name) => wirehud.read(name).join('\n'), panel))
const centreOf = async (page, id) => {
  const { x, y, width, height } = await page.evaluate(
    // A row is off the screen until the camera has flown to it.
    async (row) => (await wirehud.run(`describe ${row}`)).data.screenRect ?? {},
    id,
  )
  return [x + width / 2, y + height / 2]
}

test.describe('in the coin game', () => {
  test('by mouse and keyboard: pick a coin, change its spin, scrub back, rewind and play on', async ({ page }) => {
    await openSample(page, 'coins/?hold&overlays=-stats')
    await page.keyboard.type('`edit\n')
    await page.keyboard.press('Escape')
    const coin = await centreOf(page, 4)
    await page.mouse.move(...coin)
    await page.mouse.click(...coin)
    await read(page, 'inspector').toMatch(/^inspector Coin #4\nundo \| redo\n.*\n.*\n▾ Spin\nTurns.*\n.*\nspeed 3/)
    await read(page, 'tree').toContain('>   ▸ Coin #4')

    await page.keyboard.down('KeyW')
    for (let i = 0; i < 5; i++) await page.keyboard.press('Period')
    await read(page, 'time').toContain('tick 5')
    const before = await data(page, 'dump')
    await page.keyboard.press('Period')
    await read(page, 'time').toContain('tick 6')
    await page.mouse.click(1240, 114)
    await page.keyboard.type('12\n')
    await read(page, 'inspector').toContain('speed 12\nTried, not saved')
    await line(page, 'step 34')
    await read(page, 'inspector').toContain('nothing selected')
    await expect(page.getByText('1 of 12 coins')).toBeVisible()

    // The slider's knob is dragged from the present to frame 5 of 40.
    const slider = 562
    await page.mouse.move(1200, slider)
    await page.mouse.down()
    await page.mouse.move(1075 + (132 * 5) / 40, slider, { steps: 3 })
    await page.mouse.up()
    await read(page, 'timeline').toMatch(/^timeline tick 5, 35 back[^]*#4 bob.phase/)
    expect((await data(page, 'dump')).tick).toBe(40)
    await page.mouse.click(1225, slider + 20)
    await read(page, 'timeline').toContain('tick 5, now')
    expect(await data(page, 'dump')).toEqual(before)
    await expect(page.getByText('0 of 12 coins')).toBeVisible()

    await page.mouse.click(...(await centreOf(page, 4)))
    await read(page, 'inspector').toMatch(/Coin #4[^]*speed 3\n▾ Bob/)
    await page.mouse.click(38, 70)
    await expect(page.getByText('1 of 12 coins')).toBeVisible()
  })

  test('the round banner ends on a clock of its own, and report reads the test kit @long', async ({ page }) => {
    await openSample(page, 'coins/?hold')
    await expect(page.getByText('Round 1')).toBeVisible()
    expect(await data(page, 'report banner')).toMatchObject({ kind: 'presentation', activeCount: 1 })
    await data(page, 'set Hero current 0; step 1; resume')
    await expect(page.getByText('Round 1')).toBeHidden()
    expect(await data(page, 'report clock')).toMatchObject({ kind: 'simulation', tickCount: 1 })
    expect(await data(page, 'report scenes')).toEqual({ names: ['Meadow', 'Caught'], count: 2, paused: true })
    await data(page, 'pause; dismiss')
    await expect(page.getByText('Round 2')).toBeVisible()
  })

  test('the context menu, captures, presets, the free camera and the modal @long', async ({ page }) => {
    await openSample(page, 'coins/?step=1&overlays=-stats')
    await line(page, 'edit')
    await page.mouse.click(600, 600, { button: 'right' })
    await read(page, 'menu').toMatch(/^menu World #1\nat -?\d[^]*delete \(The world\)/)
    expect((await line(page, 'click menu/delete')).text).toBe('click: delete is off: The world')
    await page.keyboard.press('Escape')
    const [x, y] = await centreOf(page, 17)
    await page.mouse.click(x, y, { button: 'right' })
    await line(page, 'wait 1')
    await page.mouse.click(x + 100, y + 110)
    await read(page, 'tree').not.toContain('menu')
    await expect.poll(async () => (await data(page, 'actions 17')).hide).toBe('It is hidden')
    await page.mouse.click(x, y)
    await read(page, 'inspector').toContain('World #1')

    const shots = await page.evaluate(async () => {
      const png = async (text) => (await wirehud.run(text)).data.png
      const first = await png('show 17; capture gate')
      return [
        first === (await png('goto 0 5; capture gate')),
        first === (await png('hide 17; capture gate')),
        first.length > 20_000,
      ]
    })
    expect(shots).toEqual([true, false, true])
    const bundle = await data(
      page,
      'set 5 spin.speed 9; select 5; preset save fast; agent send 5 all of them; agent get',
    )
    expect(bundle).toMatchObject({
      intent: 'all of them',
      edits: 'speed={9}',
      entity: { name: 'Coin', screenshot: expect.stringMatching(/^data:image\/png;base64,.{5000}/) },
    })

    await line(page, 'freecam')
    const [heroX] = await centreOf(page, 3)
    await page.keyboard.down('KeyD')
    await expect.poll(async () => (await centreOf(page, 3))[0]).toBeLessThan(heroX - 30)
    await line(page, 'restart; step 10')
    await page.keyboard.up('KeyD')
    expect(await data(page, 'dump first(hero).transform.x')).toBeCloseTo(0, 2)
    await line(page, 'edit off; focus 16')
    await expect.poll(async () => Math.abs((await centreOf(page, 16))[0] - 640)).toBeLessThan(10)

    expect((await line(page, 'set Hero current 0; step 9')).text).toContain(
      'stepped 1 tick, now at 11: the modal "Caught" is open',
    )
    await page.getByRole('button', { name: 'Next round' }).click()
    expect(await data(page, 'step 2; dump round.number')).toBe(2)
    await openSample(page, 'coins/?hold')
    expect(await data(page, 'select 6; preset apply fast; dump entities[6].spin.speed')).toBe(9)
    expect((await data(page, 'step 5; frame')).split.map(({ name }) => name)).toContain('referee')
  })

  test('a replay that was played in Chromium is saved, and plays when it is dropped on the console @long', async ({
    page,
  }) => {
    await openSample(page, 'coins/?hold')
    const download = page.waitForEvent('download')
    const { hash } = await data(
      page,
      'keys d; step 40; keys; walk hilltop; set 7 bob.height 1; step 30; replay save; dump',
    )
    const file = await readFile(await (await download).path(), 'utf8')
    await openSample(page, 'coins/?step=5')
    await page.keyboard.press('Backquote')
    const drop = async (text) => {
      const dataTransfer = await page.evaluateHandle((json) => {
        const transfer = new DataTransfer()
        transfer.items.add(new File([json], 'bug.json'))
        return transfer
      }, text)
      await page.locator('canvas').dispatchEvent('drop', { dataTransfer })
    }
    await drop(file.slice(0, 500))
    await expect(page.getByRole('log')).toContainText('cut short')
    await drop(file)
    await expect(page.getByRole('log')).toContainText(`ticks match, hash ${hash}`)
  })
})

test("a plain game's scene graph and koota world are shown, picked and edited", async ({ run, page }) => {
  await run(async () => {
    const { createWorld, trait } = await loadKoota()
    window.game = await createGame({ width: 900, height: 600 })
    game.box.name = 'crate'
    window.Health = trait({ points: 5 })
    window.world = createWorld()
    window.orc = world.spawn(Health)
    attach(game.renderer, { overlays: '-stats' }).world(world, { Health })
    window.clicks = 0
    game.renderer.domElement.onclick = () => clicks++
    game.loop()
    await wirehud.run('edit')
  })
  await page.mouse.click(450, 300)
  await read(page, 'inspector').toMatch(/^inspector crate[^]*MeshLambertMaterial\ncolor #ffffff/)
  await read(page, 'tree').toMatch(/Scene\n> +crate[^]*koota world\n +Health #1/)
  await line(page, 'click inspector/position 1 2 3; wait 1; click inspector/color red; set Health points 9')
  expect(
    await run(() => [game.box.position.toArray(), game.box.material.color.getHex(), orc.get(Health).points, clicks]),
  ).toEqual([[1, 2, 3], 0xff0000, 9, 0])
  expect((await line(page, 'props crate')).text).toBe('position={[1, 2, 3]}\ncolor={0xff0000}')
  await line(page, 'revert crate; hide crate; delete Health')
  expect(await run(() => [game.box.position.toArray(), game.box.visible, orc.isAlive()])).toEqual([
    [0, 0, 0],
    false,
    false,
  ])
  expect((await line(page, 'back 5')).text).toContain('give it hud.snapshots({ save, restore })')
  expect(
    await run(() => {
      wirehud.dispose()
      return game.box.visible
    }),
  ).toBe(true)
})

test('a game on the engine without React has the one clock, log, split and list of panels, and a tree of 10,000 @long', async ({
  run,
  page,
}) => {
  const result = await run(async () => {
    const { attachDevtools, createHeadlessGame, devtools, Transform } = await loadEngine()
    const store = devtools.getState
    const { renderer, loop, box, ticks } = await createGame({ width: 900, height: 600 })
    store().registerPanel({ title: 'Enemy AI', component: (ui) => ui.value('agents', 3) })
    const hud = attach(renderer, { flags: '?hold', overlays: '-stats' })
    const mark = (_, { tick }) => {
      draw.text(v(), `tick ${tick}`)
      draw.line(v(tick - 2, -1), v(tick - 2, 1), 0x00ff00)
      console.log('at', tick)
    }
    const game = await createHeadlessGame({
      scene: (world) => Array.from({ length: 10_000 }, () => world.spawn(Transform)),
      systems: [mark],
    })
    game.setObject(game.world.queryFirst(Transform), box)
    attachDevtools(game)
    await ticks(2)
    await Promise.all([hud.run('edit; step 3; select 1'), ticks(3)])
    // The line may end after those frames, and the next one then writes the selection's screen rect.
    await ticks(2)
    let wakes = 0
    const stop = devtools.subscribe(() => wakes++)
    await ticks(5)
    stop()
    loop(() => hud.clock.advance(1 / 60))
    const lineAt = async (text) => {
      await hud.run(text)
      return (await captured(hud)).find(0x00ff00).left
    }
    return {
      clock: [game.clock === hud.clock, store().paused, game.tickCount, wakes],
      rect: store().screenRects[1].width > 100,
      lines: [
        await lineAt('seek'),
        await lineAt('seek 2'),
        hud.read('timeline').at(-1),
        await lineAt('rewind; seek'),
        await lineAt('step'),
      ],
      log: store().log.at(-1).text,
      split: store().frameSplit.map(({ name }) => name),
      panels: [store().panels.some(({ title }) => title === 'gpu'), hud.read('enemy-ai')],
    }
  })
  const [now, earlier, logged, rewound, again] = result.lines
  expect([earlier < now - 50, logged, rewound, again]).toEqual([true, 'log: at 1', earlier, now])
  expect(result).toMatchObject({
    clock: [true, true, 3, 0],
    rect: true,
    log: 'at 2',
    panels: [true, ['Enemy-AI', 'agents 3']],
  })
  expect(result.split).toEqual(expect.arrayContaining(['render', 'other', 'cpu', 'frame']))
  await line(page, 'select 9999')
  await read(page, 'tree').toMatch(/10,001 rows[^]*> +Entity #9999/)
})
