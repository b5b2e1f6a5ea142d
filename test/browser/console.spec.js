import { field, isOpen, start } from './console-game.js'
import { chromiumSession, expect, test } from './fixture.js'

async function sendKey(page, key) {
  const session = await chromiumSession(page)
  for (const type of ['keyDown', 'keyUp']) await session.send('Input.dispatchKeyEvent', { type, ...key })
  return session
}

test('backtick opens a painted prompt with history and completion, and the game gets none of the typing', async ({
  run,
  page,
}) => {
  await start(run)
  await page.keyboard.press('Backquote')
  expect(await isOpen(run)).toBe(true)
  for (const key of ['s', 'a', 'Tab', 'w', 'Enter', 'ArrowUp', 'd', 'Enter']) await page.keyboard.press(key)
  await page.keyboard.press('Backquote')
  expect(await isOpen(run)).toBe(false)
  await page.keyboard.press('KeyW')
  expect(await run(() => [said, keys])).toEqual([
    ['w', 'wd'],
    ['keydown KeyW', 'keypress KeyW', 'keyup KeyW'],
  ])
})

test('typing repaints an idle game without being asked', async ({ run, page }) => {
  await start(run)
  await page.keyboard.press('Backquote')
  await isOpen(run)
  const before = await page.screenshot()
  await page.keyboard.type('hello')
  await expect.poll(async () => (await page.screenshot()).equals(before)).toBe(false)
})

test('PageUp scrolls the output back, and clear empties it', async ({ run, page }) => {
  await start(run)
  await page.keyboard.press('Backquote')
  const errorShows = () =>
    run(async () => {
      const picture = await captured(hud)
      return (
        picture.where((x, y) => y > 120 && picture.at(x, y) >> 16 > 220 && (picture.at(x, y) & 0xffff) < 0x7000).count >
        0
      )
    })
  await page.keyboard.type(`wrong\n${'say x\n'.repeat(7)}`)
  expect(await errorShows()).toBe(false)
  await page.keyboard.press('PageUp')
  expect(await errorShows()).toBe(true)
  await page.keyboard.type('clear\n')
  await page.keyboard.press('PageUp')
  expect(await errorShows()).toBe(false)
})

test('a dead backtick opens an empty prompt, and its accent does not land on the next letter', async ({
  run,
  page,
}) => {
  await start(run)
  const dead = { key: 'Dead', code: 'Backquote' }
  const session = await sendKey(page, dead)
  // macOS starts a composition with the accent.
  await session.send('Input.imeSetComposition', { text: '`', selectionStart: 1, selectionEnd: 1 })
  await expect(field(page)).toHaveValue('')
  await page.keyboard.press('Escape')
  // Windows holds the accent back, and joins it to the next letter.
  await sendKey(page, dead)
  await page.keyboard.insertText('ò')
  await page.keyboard.insertText('é')
  await expect(field(page)).toHaveValue('oé')
})

test('IntlBackslash opens the console, and at the prompt it types its <', async ({ run, page }) => {
  await start(run)
  const key = { key: '<', code: 'IntlBackslash', text: '<' }
  await sendKey(page, key)
  await expect(field(page)).toHaveValue('')
  await sendKey(page, key)
  await expect(field(page)).toHaveValue('<')
  await sendKey(page, { key: '`', code: 'IntlBackslash', text: '`' })
  expect(await isOpen(run)).toBe(false)
})

test('the toggle key can be changed', async ({ run, page }) => {
  await start(run, { toggleKey: 'F2' })
  await page.keyboard.press('Backquote')
  expect(await isOpen(run)).toBe(false)
  await page.keyboard.press('F2')
  expect(await isOpen(run)).toBe(true)
})

test("a backtick in the page's own text field is typed there", async ({ run, page }) => {
  await start(run)
  await run(() => document.body.appendChild(document.createElement('textarea')).focus())
  await page.keyboard.type('a`b')
  await expect(page.locator('textarea')).toHaveValue('a`b')
  expect(await isOpen(run)).toBe(false)
})

test('the Enter that confirms IME text commits it and does not run the line', async ({ run, page }) => {
  await start(run)
  await page.keyboard.type('`say ')
  const session = await chromiumSession(page)
  await session.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 })
  await sendKey(page, { key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 229 })
  await page.keyboard.insertText('日本')
  // Safari sends its Enter after the composition has ended.
  await sendKey(page, { key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 229 })
  expect(await run(() => said)).toEqual([])
  await page.keyboard.press('Enter')
  expect(await run(() => said)).toEqual(['日本'])
})

for (const listener of ['document', 'canvas']) {
  test(`a key held while the console opens is released to a game that listens on its ${listener}`, async ({
    run,
    page,
  }) => {
    await start(run)
    await run((where) => {
      const canvas = Object.assign(game.renderer.domElement, { tabIndex: 0 })
      window.heard = []
      if (where === 'canvas') canvas.focus()
      for (const type of ['keydown', 'keyup'])
        (where === 'canvas' ? canvas : document).addEventListener(type, (event) => heard.push(`${type} ${event.code}`))
    }, listener)
    await page.keyboard.down('KeyW')
    await page.keyboard.press('Backquote')
    await page.keyboard.down('KeyW')
    await page.keyboard.up('KeyW')
    await page.keyboard.type('ad')
    await expect(field(page)).toHaveValue('ad')
    await page.keyboard.press('Escape')
    await page.keyboard.press('KeyS')
    expect(await run(() => heard)).toEqual(['keydown KeyW', 'keyup KeyW', 'keydown KeyS', 'keyup KeyS'])
  })
}

test('the console frees a locked pointer, and after Escape the next click locks it again', async ({ run, page }) => {
  await start(run)
  await run(() => game.renderer.domElement.addEventListener('click', ({ target }) => target.requestPointerLock()))
  const locked = () => expect.poll(() => run(() => document.pointerLockElement !== null))
  await page.mouse.click(300, 60)
  await locked().toBe(true)
  await page.keyboard.press('Backquote')
  await locked().toBe(false)
  await page.keyboard.press('Escape')
  await page.mouse.click(300, 60)
  await locked().toBe(true)
})

test("a Tab that comes before the console's code has loaded still completes its word @long", async ({ run, page }) => {
  await run(async () => {
    const game = await createGame({ width: 480 })
    window.hud = attach(game.renderer, { overlays: '-stats' })
    await game.tick()
    // All in one task, so nothing can load in between.
    const press = (code) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { code, key: code }))
    press('Backquote')
    document.execCommand('insertText', false, 'viewmo')
    press('Tab')
    document.execCommand('insertText', false, 'uv')
  })
  await expect(field(page)).toHaveValue('viewmode uv')
})
