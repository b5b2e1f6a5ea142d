// The verbs keys and mouse against Playwright's real input: a game's listeners must see the same from both.
import { expect, test } from '@playwright/test'
import { open, read, typesOf } from './page-input-helpers.js'

test.use({ viewport: { width: 640, height: 320 } })

const run = async (page, line) => {
  const reply = await page.evaluate((text) => hud.run(text), line)
  expect(reply.ok, reply.text).toBe(true)
  return reply
}

async function openWithOverlay(page, setUp) {
  await open(page, setUp)
  await page.evaluate(() => addOverlay({ overlays: '-stats' }))
  // Both mice start at the same place.
  await page.mouse.move(600, 300)
  await run(page, 'mouse move 600 300')
  await page.evaluate(() => (seen.length = 0))
}

/** `steps` are pairs of a line and what a person does for it. */
async function expectSame(page, steps, setUp) {
  // Playwright gives every release a pressure of 0, also while another button is down.
  const seenNow = async () =>
    (await read(page)).seen.map((event) => (event.button === 2 ? { ...event, pressure: 0 } : event))
  await openWithOverlay(page, setUp)
  for (const [line] of steps) await run(page, line)
  const scripted = await seenNow()
  await openWithOverlay(page, setUp)
  for (const [, act] of steps) await act()
  await expect.poll(async () => typesOf(await seenNow()), { timeout: 10_000 }).toEqual(typesOf(scripted))
  expect(scripted).toEqual(await seenNow())
  return scripted
}

test('mouse sends what a real mouse does, to the canvas and to HTML @long', async ({ page }) => {
  const { mouse } = page
  const seen = await expectSame(page, [
    ['mouse move 100 150', () => mouse.move(100, 150)],
    ['mouse move by 20 -5', () => mouse.move(120, 145)],
    ['mouse click', () => mouse.down().then(() => mouse.up())],
    ['mouse dblclick 130 160', () => mouse.dblclick(130, 160)],
    ['mouse click 140 160 right', () => mouse.click(140, 160, { button: 'right' })],
    ['mouse down', () => mouse.down()],
    ['mouse move 150 170', () => mouse.move(150, 170)],
    ['mouse down right', () => mouse.down({ button: 'right' })],
    ['mouse up right', () => mouse.up({ button: 'right' })],
    ['mouse up', () => mouse.up()],
    ['mouse click 10 10', () => mouse.click(10, 10)],
    ['mouse click 90 10', () => mouse.click(90, 10)],
    ['mouse move 100 150', () => mouse.move(100, 150)],
    ['mouse wheel 120', () => mouse.wheel(0, 120)],
  ])
  expect(seen).toContainEqual(expect.objectContaining({ type: 'change', target: 'sound', checked: true }))
})

test('a captured drag, a cancelled press and a disabled button are as with a real mouse @long', async ({ page }) => {
  const { mouse } = page
  const grab = () => {
    document.querySelector('button').disabled = true
    canvas.addEventListener('pointerdown', (event) => {
      if (event.clientX > 200) event.preventDefault()
      else canvas.setPointerCapture(event.pointerId)
    })
  }
  const drag = (x) => [
    [`mouse down ${x} 150`, () => mouse.move(x, 150).then(() => mouse.down())],
    ['mouse move 300 200', () => mouse.move(300, 200)],
    ['mouse up 500 60', () => mouse.move(500, 60).then(() => mouse.up())],
  ]
  const seen = await expectSame(
    page,
    [...drag(100), ...drag(250), ['mouse click 10 10', () => mouse.click(10, 10)]],
    grab,
  )
  expect(typesOf(seen)).toContain('lostpointercapture')
})

test('keys sends what a real keyboard does, presses a button and types into a field @long', async ({ page }) => {
  const { keyboard, mouse } = page
  const tap = (name, key = name) => [`keys ${name}; keys`, () => keyboard.press(key)]
  const seen = await expectSame(page, [
    ['keys w', () => keyboard.down('w')],
    ['keys w Space', () => keyboard.down('Space')],
    ['keys space', () => keyboard.up('w')],
    ['keys', () => keyboard.up('Space')],
    tap('a shift', 'Shift+KeyA'),
    tap('ctrl b', 'Control+b'),
    tap('up', 'ArrowUp'),
    ...['1', 'Escape', 'F2', 'Slash', 'ShiftRight'].map((name) => tap(name)),
    ['mouse click 10 10', () => mouse.click(10, 10)],
    tap('Enter'),
    tap('Space'),
    ['mouse click 150 10', () => mouse.click(150, 10)],
    ...['a', 'b', 'Backspace'].map((name) => tap(name)),
  ])
  expect(seen.filter(({ type }) => type === 'input').map(({ value }) => value)).toEqual(['a', 'ab', 'a'])
})

test('typed at the console, the verbs reach HTML that has given way and a modal dialog, and are recorded @long', async ({
  page,
}) => {
  await openWithOverlay(page, () => {
    watch()
    document.body.insertAdjacentHTML(
      'beforeend',
      `<button id="menu" style="position: fixed; inset: 0; width: 100%">Play</button>
       <dialog><button id="go" style="position: fixed; inset: 0; width: 100%">Go</button></dialog>`,
    )
    menu.onclick = () => document.querySelector('dialog').showModal()
    go.onclick = () => document.querySelector('dialog').close()
  })
  await page.keyboard.press('`')
  await expect.poll(() => page.evaluate(() => document.elementFromPoint(200, 280).tagName)).toBe('CANVAS')
  for (const id of ['menu', 'go']) {
    await expect(page.getByLabel('wirehud console')).toBeFocused()
    await page.keyboard.type('mouse click 200 280\n')
    await expect
      .poll(async () => (await read(page)).records.findLast(({ type }) => type === 'click')?.target)
      .toBe(`#${id}`)
  }
  await expect(page.getByLabel('wirehud console')).toBeFocused()
  await page.keyboard.type('keys Backquote\n')
  await expect.poll(async () => (await read(page)).seen.filter(({ type }) => type === 'keydown').length).toBe(1)
  await expect(page.getByLabel('wirehud console')).toBeFocused()
})

test('a game that has copied requestPointerLock gets a virtual lock, which a real Escape ends @long', async ({
  page,
}) => {
  await openWithOverlay(page, () => {
    canvas.requestPointerLock = Reflect.get(canvas, 'requestPointerLock')
    document.exitPointerLock = Reflect.get(document, 'exitPointerLock')
    canvas.onclick = () => canvas.requestPointerLock()
    addEventListener('keydown', () => document.exitPointerLock())
  })
  const locked = () => page.evaluate(() => document.pointerLockElement === canvas)
  const ends = [
    () => run(page, 'keys q; keys'),
    () => run(page, 'keys Escape'),
    () => run(page, 'mouse unlock'),
    () => page.keyboard.press('Escape'),
  ]
  for (const end of ends) {
    expect((await run(page, 'mouse click 100 150')).data).toEqual({
      x: 100,
      y: 150,
      down: [],
      locked: true,
      target: '#stage/canvas',
    })
    await run(page, 'mouse move -900 7')
    expect((await read(page)).seen.at(-1)).toMatchObject({
      type: 'mousemove',
      movementX: -900,
      movementY: 7,
      clientX: 100,
      lock: 'CANVAS',
    })
    await end()
    expect(await locked()).toBe(false)
  }
})

test('the console takes real clicks under a virtual lock, and opening it keeps the lock @long', async ({ page }) => {
  await openWithOverlay(page, () => canvas.addEventListener('click', () => canvas.requestPointerLock()))
  await run(page, 'mouse click 100 150')
  await page.keyboard.type('`help\n')
  await page.evaluate(() => hud.ready.then(() => (seen.length = 0)))
  await page.mouse.click(200, 280)
  expect(typesOf((await read(page)).seen)).not.toContain('pointerdown')
  expect(await page.evaluate(() => document.pointerLockElement === canvas)).toBe(true)
})

test('edit mode leaves a virtual lock alone when a scripted button is released @long', async ({ page }) => {
  await openWithOverlay(page, () => canvas.addEventListener('click', () => canvas.requestPointerLock(), { once: true }))
  await run(page, 'edit')
  expect((await run(page, 'mouse click 100 150')).data.locked).toBe(true)
  expect((await run(page, 'mouse click')).data.locked).toBe(true)
})

test('a refused line sends nothing @long', async ({ page }) => {
  await openWithOverlay(page)
  await run(page, 'mouse down 100 150')
  await page.evaluate(() => (seen.length = 0))
  const refusal = async (line) => {
    const { ok, text } = await page.evaluate((typed) => hud.run(typed), line)
    return ok ? 'accepted' : text
  }
  expect(await refusal('keys w Spcae')).toContain('"Spcae" is no key. Did you mean "Space"?')
  expect(await refusal('mouse move 700 10')).toContain('outside the window, which is 640 by 320')
  expect(await refusal('mouse click 10 10')).toContain('the left button is down already')
  expect(await refusal('gamepad a lx=2')).toContain('from -1 up to 1')
  expect(await page.evaluate(() => navigator.getGamepads().filter(Boolean))).toEqual([])
  await page.evaluate(() => void input.takeOverInput())
  for (const line of ['keys w', 'mouse up', 'gamepad a']) expect(await refusal(line)).toContain('a replay is giving')
  expect((await read(page)).seen).toEqual([])
})
