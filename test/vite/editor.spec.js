import { expect } from '@playwright/test'
import {
  clickAt,
  clickBeside,
  expectRows,
  gitAdd,
  GUTTER_X,
  hasKeys,
  MARKER_X,
  painted,
  pointOf,
  press,
  rows,
} from './editor-page.js'
import { open, run, test } from './project.js'

test.use({ viewport: { width: 800, height: 600 }, permissions: ['clipboard-read', 'clipboard-write'] })

/** The title bar's buttons, and the lower of a bar's rows, on a canvas of this size. */
const SAVE = [415, 46]
const CHANGES = [360, 46]
const BAR_Y = 402

const status = async (page) => (await rows(page))[0]
const row = (text) => expect.stringContaining(text)
const reloaded = (page) => page.waitForEvent('load')

/** The game is paused, and the editor has the keys in a file that the game does not import. */
async function editing(page, project, text, options) {
  const started = await project({ samples: ['bounce'], files: { 'notes.ts': text }, options })
  await open(page, `${started.url}/bounce/`)
  await run(page, 'pause; source notes')
  await clickAt(page, 1, 1)
  return started
}

test('a bug is found and fixed by keyboard and mouse', async ({ page, project }) => {
  const { url, lineOf, read } = await project({ samples: ['bounce'] })
  const line = lineOf('bounce/ball.ts', 'fall * BOUNCINESS')
  await open(page, `${url}/bounce/`)
  await press(page, 'Backquote')
  await page.keyboard.type(`source ball.ts:${line}\n`)
  await expectRows(page).toContain(`${line}     const rise = fall * BOUNCINESS`)
  await press(page, 'Escape')

  await clickBeside(page, line, GUTTER_X)
  await expectRows(page).toContain(`●${line}→     const rise = fall * BOUNCINESS`)
  await press(page, 'F10')
  await expectRows(page).toContainEqual(row(`${line + 1}→`))
  await page.mouse.move(...(await pointOf(page, line, 12)))
  await expectRows(page).toContainEqual(expect.stringMatching(/^\| rise: -\d/))
  await press(page, 'Shift+F10', 'Shift+F10')
  await expectRows(page).toContainEqual(row(`${line - 1}→`))

  await clickBeside(page, line, GUTTER_X)
  await clickAt(page, line, 19, { clickCount: 2 })
  await page.keyboard.type('-fa')
  await expectRows(page).toContainEqual(expect.stringMatching(/^> fall/))
  await press(page, 'Tab')
  await expectRows(page).toContain('[ball.ts*]')
  await Promise.all([reloaded(page), press(page, 'Control+s')])
  expect(read('bounce/ball.ts')).toContain('const rise = -fall * BOUNCINESS\n')
  await expectRows(page).toEqual(expect.arrayContaining([`editor bounce/ball.ts ${line}:23`, '[ball.ts]']))

  const height = 'object("red").position.y'
  await run(page, 'pause')
  for (const condition of [`${height} < 0.5`, `${height} > 1`])
    expect((await run(page, `until ${condition}`)).data).toMatchObject({ held: true })
})

test('source lists, completes and prints files, and the editor loads only then @long', async ({ page, project }) => {
  const { url } = await project({ samples: ['bounce'], options: {} })
  const loaded = []
  page.on('request', (request) => loaded.push(request.url()))
  await open(page, `${url}/bounce/`)
  expect((await run(page, 'pause; source')).data.files).toContain('bounce/ball.ts')
  expect((await run(page, 'source bal.ts')).text).toContain('Did you mean "ball.ts"?')
  expect((await run(page, 'source ball:99')).text).toContain('bounce/ball.ts has 32 lines, so it has no line 99')
  expect(loaded.join()).not.toContain('editor-window')

  await run(page, 'overlay editor')
  await expectRows(page).toContain('open: ')
  expect(loaded.join()).toContain('editor-window')
  await press(page, 'Control+Alt+e')
  await page.keyboard.type('main:5\n')
  await expect.poll(() => status(page)).toBe('editor bounce/main.ts 5:1')
  await page.keyboard.type('x')
  await expectRows(page).toEqual(expect.arrayContaining(['[main.ts]', row('wirehud({ edit: true })')]))
  await press(page, 'F9')
  await expectRows(page).toContainEqual(row('wirehud({ debug: true })'))

  await press(page, 'Escape', 'Backquote')
  await page.keyboard.type('source bal')
  await press(page, 'Tab', 'Enter')
  await expectRows(page).toContain('main.ts [ball.ts]')
  const { text, data } = await run(page, 'source ball:4 3')
  expect(text).toBe('bounce/ball.ts, lines 3 to 5 of 32\n  3  const GRAVITY = 9.8\n> 4  const BOUNCINESS = 0.8\n  5  ')
  expect(data).toMatchObject({ file: 'bounce/ball.ts', line: 4, lineCount: 32, lines: [{ line: 3 }, {}, {}] })
})

test('keys, the clipboard and an IME type in the editor, and not in the game @long', async ({ page, project }) => {
  await editing(page, project, 'one\n')
  await page.evaluate(() => {
    window.heard = []
    for (const type of ['keydown', 'keyup', 'keypress']) addEventListener(type, ({ code }) => heard.push(code), true)
  })
  await page.keyboard.type('`a` ')
  await press(page, 'Shift+End', 'Control+x', 'Home', 'Control+v', 'Control+c', 'Control+End', 'Control+v')
  await page.evaluate(() => navigator.clipboard.writeText('p\r\n\tq'))
  await press(page, 'Control+v')
  const ime = await page.context().newCDPSession(page)
  await ime.send('Input.imeSetComposition', { text: 'せか', selectionStart: 2, selectionEnd: 2 })
  await painted(page)
  await ime.send('Input.insertText', { text: '世界' })
  await page.keyboard.type('!')
  expect((await rows(page)).slice(2)).toEqual(['1 one`a`', '2 one`a`', '3 p', '4 \tq世界!'])
  await clickAt(page, 4, 8)
  expect(await status(page)).toBe('editor notes.ts 4:4')

  await press(page, 'Control+f')
  await page.keyboard.type('`A')
  await press(page, 'Tab', 'b', 'Tab', 'Tab', 'Enter', 'Escape')
  expect(await rows(page)).toEqual(expect.arrayContaining(['1 oneb`', '2 oneb`']))
  expect([await page.evaluate(() => heard), await hasKeys(page)]).toEqual([[], true])
  await press(page, 'Escape', 'KeyW')
  expect([await page.evaluate(() => heard), await hasKeys(page)]).toEqual([['KeyW', 'KeyW', 'KeyW'], false])

  // With the console open, the keys go to whichever was clicked last.
  await press(page, 'Backquote')
  await clickAt(page, 3, 2)
  await page.keyboard.type('`')
  await press(page, 'Escape')
  await page.keyboard.type('overlay editor off\n')
  await press(page, 'Escape', 'Control+Alt+e')
  expect([await rows(page), await hasKeys(page)]).toEqual([expect.arrayContaining(['3 p`']), false])
})

test('the mouse selects, scrolls and resizes @long', async ({ page, project }) => {
  const lines = Array.from({ length: 200 }, (_, i) => `first=second+${i + 1}${i === 1 ? '+wide'.repeat(40) : ''}`)
  await editing(page, project, lines.join('\n'))
  const selected = async () => {
    await press(page, 'Control+c')
    return page.evaluate(() => navigator.clipboard.readText())
  }
  const drag = async (from, to, held = async () => {}) => {
    await page.mouse.move(...from)
    await page.mouse.down()
    await page.mouse.move(...to, { steps: 2 })
    await held()
    await page.mouse.up()
  }
  await clickAt(page, 3, 9, { clickCount: 2 })
  expect(await selected()).toBe('second')
  await clickAt(page, 4, 9, { clickCount: 3 })
  expect(await selected()).toBe('first=second+4\n')
  await drag(await pointOf(page, 6, 7), await pointOf(page, 5, 14))
  expect(await selected()).toBe('5\nfirst=')
  await page.keyboard.down('Shift')
  await clickAt(page, 6, 10)
  await page.keyboard.up('Shift')
  expect(await selected()).toBe('sec')

  await page.mouse.wheel(42, 0)
  await expectRows(page).toContain('1 second+1')
  await page.mouse.wheel(-999, 160)
  await expect.poll(async () => (await rows(page))[2]).toBe('11 first=second+11')
  await drag(await pointOf(page, 12, 1), [100, 590], () => expectRows(page).toContain('200 first=second+200'))
  await painted(page)
  await drag([456, 405], [456, 0])
  await expectRows(page).toContain('1 first=second+1')
  const { length } = await rows(page)
  await drag([454, 430], [454, 430 - 80])
  await expect.poll(async () => (await rows(page)).length).toBe(length - 5)
})

test('changes against git show their old text, and are reverted @long', async ({ page, project }) => {
  const old = Array.from({ length: 25 }, (_, i) => `old${i + 1}\n`).join('')
  const { root, write } = await editing(page, project, `a\n${old}b\n`)
  gitAdd(root, 'notes.ts')
  write('notes.ts', 'a\nnew\nb\nc\n')
  await expectRows(page).toEqual(expect.arrayContaining(['1 a', '~2 new', '+4 c']))
  await page.setViewportSize({ width: 800, height: 720 })
  const [, y] = await pointOf(page, 2)
  await page.mouse.move(MARKER_X, y)
  await expectRows(page).toEqual(expect.arrayContaining(['| was 25 lines  click to pin', '| old20', '| … 5 more']))
  await page.mouse.click(MARKER_X, y)
  await page.mouse.move(700, 500)
  await expectRows(page).toContain('| [revert]')
  await painted(page)
  await page.mouse.click(400, y + 22)
  await expectRows(page).toEqual(expect.arrayContaining(['[notes.ts*]', '2 old1']))
  await press(page, 'Control+z', 'Control+Alt+ArrowDown')
  expect(await rows(page)).toEqual(expect.arrayContaining(['editor notes.ts 4:1', '[notes.ts]', '| 1 line added']))
  await page.mouse.click(...CHANGES)
  await expectRows(page).toEqual(expect.arrayContaining(['2 new', '4 c']))
})

test('unsaved text outlasts a reload and a change on disk, and a broken edit is marked @long', async ({
  page,
  project,
}) => {
  const { read, write } = await editing(page, project, '\ufefflet a\r\n')
  await page.keyboard.type('let b\n')
  await page.reload()
  await expectRows(page).toEqual(['editor notes.ts 2:1', '[notes.ts*]', '1 let b', '2 let a', '3'])
  await page.keyboard.type('let = = 1\n')
  await painted(page)
  await page.mouse.click(...SAVE)
  await expectRows(page).toEqual(expect.arrayContaining(['2! let = = 1', row('line 2 does not compile: ')]))
  expect(read('notes.ts')).toBe('\ufefflet b\r\nlet = = 1\r\nlet a\r\n')

  await press(page, 'ArrowUp', 'Shift+ArrowDown', 'Delete')
  write('notes.ts', 'theirs\n')
  await expectRows(page).toContain('notes.ts has changed on disk. [load it] [overwrite it]')
  await press(page, 'Control+s')
  await expectRows(page).toContainEqual(row('not saved'))
  expect(read('notes.ts')).toBe('theirs\n')
  await press(page, 'Escape')
  await painted(page)
  await page.mouse.click(420, BAR_Y)
  await expect.poll(() => read('notes.ts')).toBe('let b\nlet a\n')
})

test('where nothing is stored, the browser asks before unsaved text is lost @long', async ({ page, project }) => {
  await editing(page, project, '', { edit: true, storage: false })
  await page.keyboard.type('draft')
  const asked = page.waitForEvent('dialog')
  await page.close({ runBeforeUnload: true })
  expect((await asked).type()).toBe('beforeunload')
  await (await asked).dismiss()
  expect(await rows(page)).toContain('1 draft')
})

test('a stop frees a locked pointer, shows a caller, and takes a condition @long', async ({ page, project }) => {
  const { url, lineOf } = await project({ samples: ['bounce'] })
  const line = lineOf('bounce/ball.ts', 'const fall')
  await open(page, `${url}/bounce/`)
  await page.evaluate(() => {
    const canvas = document.querySelector('canvas')
    canvas.addEventListener('click', () => canvas.requestPointerLock(), { once: true })
    document.onpointerlockchange = () => {
      const menu = '<div style="position: fixed; inset: 0; background: black">Click to play</div>'
      if (!document.pointerLockElement) document.body.insertAdjacentHTML('beforeend', menu)
    }
  })
  // Headless Chromium floods a locked page with events until it stalls, so the next frame must bring the stop.
  await run(page, `pause; step 70; source main; overlay editor off; break at ball.ts:${line}`)
  await page.mouse.click(600, 500)
  await page.evaluate(async () => {
    if (!document.pointerLockElement)
      await new Promise((resolve) => document.addEventListener('pointerlockchange', resolve))
    void window.wirehud.run('resume')
  })
  await expectRows(page).toContainEqual(row(`●${line}→`))
  await expect.poll(() => page.evaluate(() => document.pointerLockElement === null)).toBe(true)
  expect(await hasKeys(page)).toBe(false)

  await run(page, 'stack 1')
  await expectRows(page).toContain(`called from line ${lineOf('bounce/ball.ts', 'this.bounce()')}`)
  await page.keyboard.down('Shift')
  await clickBeside(page, line, GUTTER_X)
  await page.keyboard.up('Shift')
  await page.keyboard.type('this.radius === 0.5\n')
  await expectRows(page).toContainEqual(row(`◆${line}`))
  await press(page, 'F5')
  await expect.poll(async () => (await run(page, 'print this.radius')).data).toBe(0.5)
})
