import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { expect } from '@playwright/test'
import { open, run, test } from './project.js'

// Where the panel's controls are at 1280 by 720. Those after the switch are there at a stop with no notes.
const BUTTONS = { continue: 990, over: 1048, in: 1083, out: 1114, back: 1153, 'break next': 1220 }
const press = (page, label) => page.mouse.click(BUTTONS[label], 42)
const flipBreakOnErrors = (page) => page.mouse.click(1250, 62)
const clickFrame = (page, index) => page.mouse.click(1100, 148 + 16 * index)
const clickVariable = (page, index) => page.mouse.click(1100, 234 + 16 * index)
const WATCH_FIELD = [1180, 526]

const panel = (page) => expect.poll(() => page.evaluate(() => wirehud.read('debugger').join('\n')))

/** A click is tested against the last paint, and a command's reply waits for a paint. */
const painted = (page) => run(page, 'stack')

/** Opens the sample, and notes each key that reaches the game, but for modifiers. */
async function openBounce(page, project, { query = '', ...description } = {}) {
  const started = await project({ samples: ['bounce'], ...description })
  await open(page, `${started.url}/bounce/${query}`)
  await page.evaluate(() => {
    window.heard = []
    for (const type of ['keydown', 'keyup'])
      addEventListener(type, ({ code }) => /^(Shift|Control|Alt)/.test(code) || heard.push(`${type} ${code}`))
  })
  const place = (text) => `bounce/ball.ts:${started.lineOf('bounce/ball.ts', text)}`
  return { ...started, place }
}

async function stopAt(page, place) {
  expect((await run(page, `break at ${place}`)).ok).toBe(true)
  await panel(page).toContain(`breakpoint at ${place}`)
  await painted(page)
}

test('the debugger panel steps, unfolds, watches and continues, by mouse and keys @long', async ({ page, project }) => {
  const { place } = await openBounce(page, project)
  await stopAt(page, place('const rise'))
  await panel(page).toMatch(/the frame has finished[^]*> Ball.bounce .*\nBall.move .*\nframe /)

  await page.keyboard.press('F10')
  await panel(page).toMatch(/rise \* -\d/)
  await press(page, 'back')
  await panel(page).toContain(`at ${place('const rise')}`)

  await page.mouse.click(...WATCH_FIELD)
  await page.keyboard.type('fall < 0')
  await page.keyboard.press('Control+Alt+KeyO')
  await panel(page).toContain(`step at ${place('position.y = this.radius')}`)
  await page.keyboard.press('Enter')
  await panel(page).toContain('\nfall < 0 true\n')

  await clickFrame(page, 1)
  await panel(page).toMatch(/variables in Ball.move\n▾ local\n/)
  const rows = await page.evaluate(() => wirehud.read('debugger'))
  await clickVariable(page, rows.findIndex((row) => row.startsWith('▸ position')) - rows.indexOf('▾ local'))
  await panel(page).toMatch(/▾ position .*\n +x (-2.5|0|2.5)\n/)

  await page.mouse.click(1253, 580)
  await panel(page).toContain('breakpoints none')
  await page.keyboard.press('F5')
  await panel(page).toMatch(/^debugger not stopped/)
  expect(await page.evaluate(() => heard)).toEqual([])
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('debugger')
})

test('the keys work at the console, leave it its text, and give way to a bind @long', async ({ page, project }) => {
  const { place } = await openBounce(page, project)
  await page.keyboard.press('F10')
  expect(await page.evaluate(() => heard.splice(0))).toEqual(['keydown F10', 'keyup F10'])
  await stopAt(page, place('const fall'))

  await page.keyboard.type('`bind f10 ')
  await page.keyboard.press('F11')
  await panel(page).toContain(`step at ${place('const rise')}`)
  await page.keyboard.press('Control+Alt+KeyP')
  await panel(page).toContain(`at ${place('const fall')}`)
  await page.keyboard.press('Shift+F11')
  await panel(page).toContain('variables in frame')
  await page.keyboard.type('overlay gpu on\n')
  await expect.poll(async () => (await run(page, 'bind f10')).text).toContain('overlay gpu on')
  const [status] = await page.evaluate(() => wirehud.read('debugger'))
  await page.keyboard.press('F10')
  await expect.poll(async () => (await run(page, 'overlays')).text).toMatch(/gpu +on/)
  await panel(page).toContain(status)
  expect(await page.evaluate(() => heard)).toEqual([])
})

test('under ?record, the keys that the debugger takes are not recorded @long', async ({ page, project }) => {
  const { place } = await openBounce(page, project, { query: '?record' })
  await stopAt(page, place('const rise'))
  await page.keyboard.press('F10')
  await panel(page).toMatch(/rise \* /)
  await run(page, 'break remove')
  await page.keyboard.down('F5')
  await panel(page).toMatch(/^debugger not stopped/)
  await page.keyboard.down('F5')
  await page.keyboard.up('F5')
  await page.keyboard.press('KeyW')
  await expect.poll(() => page.evaluate(() => heard)).toEqual(['keydown KeyW', 'keyup KeyW'])
  const [download] = await Promise.all([page.waitForEvent('download'), run(page, 'replay save')])
  const { body } = JSON.parse(readFileSync(await download.path(), 'utf8'))
  const saved = gunzipSync(Buffer.from(body, 'base64')).toString()
  expect(saved).toContain('KeyW')
  expect(saved).not.toMatch(/F5|F10/)
})

test('break next and the switch for errors work by mouse @long', async ({ page, project }) => {
  const { read, write, url } = await project({ samples: ['bounce'] })
  write('bounce/main.ts', read('bounce/main.ts').replace('drop()\n})', "throw new Error('no more balls')\n})"))
  await open(page, `${url}/bounce/?overlays=debugger`)
  await flipBreakOnErrors(page)
  await panel(page).toContain('break on errors on')
  await press(page, 'over')
  await panel(page).toContain('over is off: the game is not stopped at a line')
  await press(page, 'break next')
  await panel(page).toContain('next statement at bounce/main.ts')
  await press(page, 'continue')
  await panel(page).toMatch(/^debugger not stopped/)

  await page.keyboard.press('Space')
  await panel(page).toMatch(/error at bounce\/main.ts:\d+\n.*no more balls/)
  expect((await run(page, 'overlays')).text).toMatch(/breaks +off/)
  await painted(page)
  await press(page, 'continue')
  await panel(page).toMatch(/^debugger not stopped/)
})

test('a click on a breakpoint opens its line in the editor @long', async ({ page, project }) => {
  const { place } = await openBounce(page, project, { query: '?overlays=debugger' })
  await run(page, `break at ${place('this.bounces++')} if this.radius > 1`)
  await panel(page).toContain('0 hits\n  if this.radius > 1')
  await page.mouse.click(1000, 152)
  await expect.poll(() => page.evaluate(() => wirehud.read('editor').join('\n'))).toMatch(/◆.*this.bounces\+\+/)
})

test('without debug, the panel says what to add, and the game gets every key @long', async ({ page, project }) => {
  await openBounce(page, project, { options: {}, query: '?overlays=debugger' })
  await panel(page).toContain('write wirehud({ debug: true })')
  await page.keyboard.press('Control+Alt+KeyB')
  expect(await page.evaluate(() => heard)).toEqual(['keydown KeyB', 'keyup KeyB'])
})
