import { longOnNodes, NEWEST_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

const FONT = '/node_modules/@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf'

/** `ink(text)` is where a screen label's green pixels are, and a print of them. */
const start = (run) =>
  run(async () => {
    const game = await createGame({ pixelRatio: 2 })
    Object.assign(window, { game, hud: await attachTo(game, { overlays: '-stats' }) })
    game.scene.clear()
    window.ink = async (text) => {
      const picture = await game.frame(() => draw.screenText(20, 200, text, 0x00ff00))
      let print = 0
      const box = picture.where((x, y) => {
        const inked = y > 390 && ((picture.at(x, y) >> 8) & 255) > 128
        if (inked) print = ((print * 31 + x * y) % 1e9) + 1
        return inked
      })
      return { ...box, print }
    }
  })

test("characters outside the atlas come from the system's fonts, in the same draw call and with no request", async ({
  run,
  page,
}) => {
  await start(run)
  const requests = []
  page.on('request', (request) => requests.push(request.url()))
  const result = await run(async () => {
    const prints = []
    for (const text of ['□', 'Ж', 'Ю', 'e\u0301', 'e']) prints.push((await ink(text)).print)
    const calls = countCalls(game.gl, /^draw/)
    const ends = []
    for (const text of ['abcd|', 'ЖЮяд|', '日本|', '🐉ab|']) ends.push((await ink(text)).right)
    const drawCalls = calls.total
    const lose = game.gl.getExtension('WEBGL_lose_context')
    for (const [act, event] of [
      ['loseContext', 'webglcontextlost'],
      ['restoreContext', 'webglcontextrestored'],
    ]) {
      const done = new Promise((resolve) => game.renderer.domElement.addEventListener(event, () => setTimeout(resolve)))
      lose[act]()
      await done
    }
    return {
      kinds: new Set(prints).size,
      ends: new Set(ends).size,
      drawCalls,
      restored: (await ink('Ж')).print === prints[1],
    }
  })
  expect([result, requests]).toEqual([{ kinds: 5, ends: 1, drawCalls: 4, restored: true }, []])
})

onEach(NEWEST_BACKENDS, () => {
  test('a full sheet starts again, so that new characters still show @long', async ({ run }) => {
    await start(run)
    const same = await run(async () => {
      const { print } = await ink('Ю')
      await hud.run('hud.scale 2')
      await ink('a')
      await hud.run('reset hud.scale')
      const row = (n) => String.fromCodePoint(...Array.from({ length: 100 }, (_, i) => 0x4e00 + n * 100 + i))
      await game.tick(() => Array.from({ length: 24 }, (_, n) => draw.screenText(0, 0, row(n))))
      const whileFull = await ink('Ю')
      const missing = await ink('□')
      await game.ticks(31, () => draw.screenText(0, 0, 'a'))
      return [whileFull.print === missing.print, (await ink('Ю')).print === print]
    })
    expect(same).toEqual([true, true])
  })
})

test("hud.font draws from a game's font, loads the parser only then, and fails with a reason and no outside request", async ({
  run,
  page,
  baseURL,
  browserName,
  problems,
}) => {
  const requests = []
  await page.route(/^(?!http:\/\/127\.0\.0\.1)/, (route) => route.abort())
  await page.route('**/a.woff2', (route) => route.fulfill({ body: 'wOF2....' }))
  await page.route('**/gone.ttf', (route) => route.fulfill({ status: 404 }))
  await page.route('**/never.ttf', () => {})
  await start(run)
  expect(
    await run(() => performance.getEntriesByType('resource').filter(({ name }) => /troika|load-font/.test(name))),
  ).toEqual([])
  page.on('request', (request) => requests.push(request.url()))
  const prints = await run(async (url) => {
    const before = await ink('Ж')
    const undo = await hud.font(url, 'Ж Ю')
    const own = await ink('Ж')
    undo()
    return [
      own.count > 40,
      own.right - own.left < 14,
      own.print === before.print,
      (await ink('Ж')).print === before.print,
    ]
  }, FONT)
  expect(prints).toEqual([true, true, false, true])

  const failures = await run(async (url) => {
    const cases = [
      [url, '日'],
      [url, 'Ж日本'],
      ['/a.woff2', 'a'],
      ['/gone.ttf', 'a'],
      ['/package.json', 'a'],
    ]
    const messages = await Promise.all(cases.map((args) => hud.font(...args).catch(({ message }) => message)))
    await hud.ready
    return messages.map((message) => message.replace(/^.*?: /, '').split('. ')[0])
  }, FONT)
  expect(failures).toEqual([
    'it lacks "日"',
    'it lacks "日本"',
    'wirehud cannot read woff2',
    'the server answered 404',
    'it is no ttf, otf or woff file',
  ])
  expect(requests.filter((url) => !url.startsWith(baseURL))).toEqual([])
  if (browserName === 'firefox') {
    // Firefox also reports the file that is no font.
    problems.splice(0, Infinity, ...problems.filter((text) => !text.includes('font-family: "wirehud"')))
  }

  await page.clock.install()
  await run(() => {
    window.late = hud.font('/never.ttf', 'a').catch(({ message }) => message)
  })
  await page.clock.fastForward(15_000)
  expect(await run(() => late)).toBe('font /never.ttf: it did not arrive within 15 seconds')
})

onEach(NEWEST_BACKENDS, ({ backend }) => {
  test(`each part of the font is there in the first frame that uses it${longOnNodes(backend)}`, async ({ run }) => {
    await start(run)
    const [first, again] = await run(async () => {
      const words = ['fps', 'QZ{', 'éÑß']
      const inks = []
      for (const word of [...words, ...words]) inks.push(await ink(word))
      return [inks.slice(0, 3), inks.slice(3)]
    })
    for (const { count } of first) expect(count).toBeGreaterThan(100)
    expect(again).toEqual(first)
  })
})
