import { field, isOpen, start } from './console-game.js'
import { expect, test } from './fixture.js'

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })
const clipboard = (run) => run(() => navigator.clipboard.readText())

test('word moves, selection, a paste of several lines, and Ctrl+R', async ({ run, page }) => {
  await start(run)
  await page.keyboard.type('`say one two')
  await page.keyboard.press('Control+Shift+ArrowLeft')
  await expect.poll(() => run(async () => (await captured(hud)).find(0x264f78).count)).toBeGreaterThan(100)
  await page.keyboard.type('2\n')
  await run(() => navigator.clipboard.writeText('say a // first\r\n\r\nsay “b c”\r\n'))
  for (const key of ['Control+V', 'Enter', 'Control+r', 'o', 'n', 'Enter']) await page.keyboard.press(key)
  expect(await run(() => [said, keys])).toEqual([['one 2', 'a', 'b c', 'one 2'], []])

  // The prompt's text starts at x = 26, and a cell is 7 wide.
  await page.keyboard.type('say ac')
  await isOpen(run)
  await page.mouse.click(26 + 5 * 7, 228)
  await page.keyboard.type('b')
  await expect(field(page)).toHaveValue('say abc')
})

test('output is copied by Ctrl+C, by a selection and by a verb, and is announced', async ({ run, page }) => {
  await start(run)
  await page.keyboard.type('`echo "<b>alpha</b> beta"\n')
  await expect(page.getByRole('log')).toHaveText('<b>alpha</b> beta')
  await page.keyboard.press('Control+C')
  expect(await clipboard(run)).toBe('<b>alpha</b> beta')
  await isOpen(run)
  await page.mouse.move(12 + 3 * 7, 204)
  await page.mouse.down()
  await page.mouse.move(12 + 8 * 7, 204)
  await page.mouse.up()
  await page.keyboard.press('Control+C')
  expect(await clipboard(run)).toBe('alpha')
  await page.keyboard.type('copy all\n')
  await expect.poll(() => clipboard(run)).toBe('> echo "<b>alpha</b> beta"\n<b>alpha</b> beta\n> copy all')
})

test('output wraps again when the canvas is resized, and the wheel scrolls it', async ({ run, page }) => {
  await start(run)
  await page.keyboard.press('Backquote')
  const textRows = (width) =>
    run(async (to) => {
      game.renderer.setSize(to, 240)
      const picture = await game.frame()
      const rows = new Set()
      picture.where(
        (x, y) =>
          y < 212 &&
          x < 40 &&
          picture.at(x, y) >> 16 > 220 &&
          (picture.at(x, y) & 0xffff) < 0x7000 &&
          rows.add((211 - y) >> 4),
      )
      return rows.size
    }, width)
  await run(() => hud.run('wrong'))
  expect([await textRows(480), await textRows(200)]).toEqual([1, 2])
  await run(() => hud.run('echo a;'.repeat(9)))
  expect(await textRows(480)).toBe(0)
  await page.mouse.move(200, 180)
  await page.mouse.wheel(0, -400)
  await expect.poll(() => textRows(480)).toBe(1)
})

test('a bind runs once, is kept from the game, and leaves other keys and text fields alone', async ({ run, page }) => {
  await start(run)
  await run(() => hud.run('bind shift+g say bound; bind f2 say f2; bind b nonsense'))
  await page.keyboard.down('Shift')
  for (const act of ['down', 'down', 'up']) await page.keyboard[act]('KeyG')
  await page.keyboard.up('Shift')
  for (const key of ['KeyG', 'Backquote', 'F2', 'Shift+KeyG', 'Escape']) await page.keyboard.press(key)
  expect(await run(() => [said, keys.filter((key) => key.endsWith('KeyG'))])).toEqual([
    ['bound', 'f2'],
    ['keydown KeyG', 'keypress KeyG', 'keyup KeyG'],
  ])
  await page.keyboard.press('KeyB')
  await expect.poll(() => run(async () => (await captured(hud)).find(0xff6b6b).count)).toBeGreaterThan(1000)
  await run(() => document.body.appendChild(document.createElement('textarea')).focus())
  await page.keyboard.type('b')
  await expect(page.locator('textarea')).toHaveValue('b')
})

test('a file dropped on the open console runs and stays as a script, and at other times belongs to the game', async ({
  run,
  page,
}) => {
  await start(run)
  const drop = (name, text) =>
    run(
      ([file, content]) => {
        const dataTransfer = new DataTransfer()
        dataTransfer.items.add(new File([content], file))
        return !game.renderer.domElement.dispatchEvent(
          new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
        )
      },
      [name, text],
    )
  expect(await drop('a.cfg', 'say never')).toBe(false)
  await page.keyboard.press('Backquote')
  expect(await drop('my arena.cfg', '\ufeffsay “one”\r\n\r\nwait\r\nsay two\r\n')).toBe(true)
  await expect.poll(() => run(() => said)).toEqual(['one', 'two'])
  await drop('big.cfg', 'say x\n'.repeat(60_000))
  await expect(page.getByRole('log')).toContainText('"big.cfg" is too long')
  expect(await run(async () => (await hud.run('exec my arena')).ok && said.length)).toBe(4)
})

test('bad lines fail at once, and the game goes on', async ({ run }) => {
  await start(run)
  const result = await run(async () => {
    let ticks = 0
    hud.clock.onTick(() => ticks++)
    game.loop(() => hud.clock.advance(1 / 60))
    const lines = [
      'step -1',
      'step five',
      'step 1e99',
      'alias a a; a',
      'constructor',
      'x'.repeat(1e6),
      'hud.scale 0,5',
      'click x',
    ]
    const replies = await Promise.all(lines.map((line) => hud.run(line)))
    const before = ticks
    await hud.run('wait 3')
    return { ok: replies.filter(({ ok }) => ok), goesOn: ticks - before >= 3 }
  })
  expect(result).toEqual({ ok: [], goesOn: true })
})

test("watch follows a variable, and the overlay's settings take effect", async ({ run }) => {
  await start(run, { flags: '?set=hud.hitchMs:7' })
  const result = await run(async () => {
    const hp = hud.variable({ name: 'hp', type: 'integer', default: 1 })
    await hud.run('watch hp')
    hp.value = 40
    await game.until(() => hud.read('watch').includes('hp 40'))
    const width = async () => (await captured(hud)).find(0x21262d).right - 7
    const plain = await width()
    await hud.run('hud.scale 1.5')
    return [plain, await width(), (await hud.run('hitches')).text.match(/over \d+ ms/)[0]]
  })
  expect(result).toEqual([254, 4 + 34 * 11 + 24, 'over 7 ms'])
})
