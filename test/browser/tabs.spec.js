import { start } from './console-game.js'
import { expect, openSample, test } from './fixture.js'

async function openTab(context) {
  const page = await context.newPage()
  await page.goto('/test/browser/')
  await start((work, argument) => page.evaluate(work, argument))
  await page.evaluate(() => {
    for (const tab of 'ab')
      for (let i = 0; i < 20; i++) {
        hud.variable({ name: `v${tab}${i}`, type: 'number', default: 0, persist: true })
        hud.panel(`p${tab}${i}`, () => {})
      }
    game.scene.add(Object.assign(new THREE.Mesh(), { name: 'crate' }))
    return game.tick()
  })
  return page
}

/** Both tabs start at the same moment, and neither hears of the other before it has finished. */
const atOnce = (tabs, lineOf) => {
  const startMs = Date.now() + 300
  const run = ([lines, at]) => {
    while (Date.now() < at);
    return Promise.all(lines.map(async (line) => (await hud.run(line)).ok))
  }
  const lines = (tab) => Array.from({ length: 20 }, (_, i) => lineOf('ab'[tab], i, ['ctrl', 'alt'][tab]))
  return Promise.all(tabs.map((page, tab) => page.evaluate(run, [lines(tab), startMs])))
}

const counts = (page) =>
  page.evaluate(async () => {
    const data = async (line) => (await hud.run(line)).data
    return {
      aliases: Object.keys(await data('alias')).length,
      binds: Object.keys(await data('bind')).length,
      presets: (await data('select crate; preset')).length,
      variables: Object.entries(await data('variables')).filter(([name, value]) => name[0] === 'v' && value).length,
      panels: (await data('overlays')).filter(({ name, on }) => /^p[ab]\d/.test(name) && on).length,
    }
  })

const key = (i) => String.fromCharCode(97 + i)

test('two tabs that save and remove at the same moment lose nothing @long', async ({ browser }) => {
  const context = await browser.newContext()
  const tabs = [await openTab(context), await openTab(context)]
  for (const page of tabs) await page.evaluate(() => hud.run('select crate'))
  const saved = await atOnce(
    tabs,
    (tab, i, held) =>
      `alias ${tab}${i} "say ${i}"; bind ${held}+${key(i)} "say ${i}"; preset save ${tab}${i}; v${tab}${i} 1; overlay p${tab}${i} on`,
  )
  const removed = await atOnce(tabs, (tab, i, held) =>
    i < 5
      ? `unalias ${tab}${i}; unbind ${held}+${key(i)}; preset delete ${tab}${i}; reset v${tab}${i}; overlay p${tab}${i} off`
      : 'echo',
  )
  expect([saved, removed].flat(2)).not.toContain(false)

  // The second change waits for its batch, and the page ends before that.
  await tabs[0].evaluate(() => {
    const dragged = hud.variable({ name: 'dragged', type: 'number', default: 0, persist: true })
    for (let i = 1; i <= 60; i++) dragged.value = i
    addEventListener('pagehide', () => (localStorage.atExit = localStorage['wirehud.variables']))
    setTimeout(() => location.replace('about:blank'))
  })
  await expect.poll(() => tabs[1].evaluate(() => localStorage.atExit)).toContain('"dragged":"60"')
  expect(await counts(await openTab(context))).toEqual({
    aliases: 30,
    binds: 30,
    presets: 30,
    variables: 30,
    panels: 30,
  })
  await context.close()
})

test('a dropped file that is refused does not replace the replay of a live game under StrictMode @long', async ({
  page,
}) => {
  await openSample(page, 'coins/')
  const run = async (line) => (await page.evaluate((text) => wirehud.run(text), line)).text
  expect(await run('pause; step 5; replay save')).toContain('saved replay.json')
  await page.keyboard.press('Backquote')
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer()
    data.items.add(new File(['{"name":"package"}'], 'package.json'))
    return data
  })
  await page.locator('canvas').dispatchEvent('drop', { dataTransfer, clientX: 100, clientY: 100 })
  await expect(page.locator('[aria-live]')).toContainText('no wirehud replay')
  expect(await run('replay play')).toContain('ticks match')
})
