// Real input is recorded, and sent to a fresh page. The game's listeners must see the same both times.
import { expect, test } from '@playwright/test'

test.use({ viewport: { width: 640, height: 320 }, deviceScaleFactor: 2 })

async function open(page, setUp = () => {}) {
  await page.goto('/test/browser/page-input.html')
  await page.waitForFunction(() => window.watch)
  await page.evaluate(setUp)
}

const read = (page) => page.evaluate(() => ({ seen: window.seen, records: window.records }))
const typesOf = (list) => list.map(({ type }) => type)

/** Records `play` and sends the records to a fresh page. */
async function expectToRepeat(page, play, setUp) {
  await open(page, setUp)
  await page.evaluate(() => void window.watch())
  await play()
  const live = await read(page)
  await open(page, setUp)
  const problems = await page.evaluate(async (records) => {
    window.input.takeOverInput()
    window.watch()
    window.seen.length = 0
    const answers = []
    for (const record of records) answers.push(await Promise.resolve(window.input.sendInput(record)))
    return answers.filter(Boolean)
  }, live.records)
  expect(problems).toEqual([])
  expect(await read(page)).toEqual(live)
  return live
}

test('keys, the mouse and form controls repeat field for field @long', async ({ page }) => {
  const { mouse, keyboard } = page
  const { seen, records } = await expectToRepeat(page, async () => {
    await mouse.move(100.5, 150.5)
    await mouse.dblclick(120.5, 160)
    await mouse.down()
    await mouse.move(130, 170.5, { steps: 2 })
    await mouse.down({ button: 'right' })
    await mouse.up({ button: 'right' })
    await mouse.up()
    await mouse.click(130, 170, { button: 'middle' })
    await mouse.wheel(0, 120)
    await page.waitForFunction(() => window.seen.some(({ type }) => type === 'wheel'))
    for (const key of ['w', 'Shift+KeyA', 'Space', 'ArrowUp', 'Control+b', 'Numpad4', '?']) await keyboard.press(key)
    await page.click('button')
    await page.click('label span')
    await keyboard.press('Space')
    await keyboard.press('Tab')
    await keyboard.type('Al')
    await page.click('[name=volume]', { position: { x: 20, y: 5 } })
    await keyboard.press('Tab')
    await keyboard.press('ArrowDown')
  })
  expect(typesOf(seen)).toEqual(expect.arrayContaining(['dblclick', 'contextmenu', 'mousemove', 'change', 'focusin']))
  expect(typesOf(records)).not.toContain('mousemove')
  expect(records).toContainEqual({ type: 'keydown', target: '#stage/canvas', code: 'KeyW' })
})
