import { field, start } from './console-game.js'
import { expect, test } from './fixture.js'

const state = (run) =>
  run(async () => {
    const data = async (line) => (await hud.run(line)).data
    const on = (await data('overlays')).filter((overlay) => overlay.on).map(({ name }) => name)
    return [on, await data('bind'), await data('alias'), await data('hud.hitchMs')]
  })
const warned = (run) => run(async () => (await captured(hud)).find(0xffc24d).count > 1000)

test('history, binds, aliases, variables and panels survive a reload, and ?golden neither reads nor writes them', async ({
  run,
  page,
}) => {
  await start(run)
  await page.keyboard.type(
    '`overlay split; panel split bottom-right; panel split fold; bind g say; alias a say; hud.hitchMs 9\n',
  )
  const stored = await run(() => Object.fromEntries(Object.entries(localStorage)))
  // As released. Every later release must open this.
  expect(stored['wirehud.panels']).toBe(
    '{"version":1,"data":{"split":{"on":true,"corner":"bottom-right","folded":true}}}',
  )

  await page.reload()
  await start(run, { flags: '?golden' })
  expect(await state(run)).toEqual([[], {}, {}, 50])
  await page.keyboard.type('`overlay gpu; bind h say\n')
  expect(await run(() => Object.fromEntries(Object.entries(localStorage)))).toEqual(stored)

  await page.reload()
  await start(run)
  expect(await state(run)).toEqual([['split'], { g: 'say' }, { a: 'say' }, 9])
  expect(await run(async () => (await captured(hud)).find(0x21262d))).toMatchObject({
    top: 212,
    right: 471,
    bottom: 231,
  })
  for (const key of ['Backquote', 'ArrowUp']) await page.keyboard.press(key)
  await expect(field(page)).toHaveValue(/^overlay split; .* 9$/)

  await page.reload()
  await start(run, { flags: '?overlays=-split' })
  expect((await state(run))[0]).toEqual([])
})

const FAULTS = {
  blocked: () =>
    void Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError')
      },
    }),
  full: () => {
    for (let size = 1 << 22, n = 0; size > 0; n++) {
      try {
        localStorage.setItem(String(n), 'x'.repeat(size))
      } catch {
        size >>= 1
      }
    }
  },
  corrupt: () => localStorage.setItem('wirehud.binds', '{"version":1,"da'),
}
for (const [name, fault] of Object.entries(FAULTS)) {
  test(`${name} storage gives a warning, and the console works`, async ({ run, page }) => {
    await run(fault)
    await start(run)
    await run(() => hud.run('bind g say bound'))
    await page.keyboard.press('KeyG')
    expect([await run(() => said), await warned(run)]).toEqual([['bound'], true])
    if (name === 'corrupt') expect(await run(() => localStorage['wirehud.binds'])).toBe('{"version":1,"da')
  })
}
