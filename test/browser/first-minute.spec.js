import { expect, test } from './fixture.js'
import { longUnless } from './tags.js'

const [ACCENT, DIM, FAINT, TEXT] = [0x5cc8ff, 0x8b98a5, 0x5c6773, 0xe6edf3]

async function start(run, size) {
  await run(async (given) => {
    window.game = await createGame(given)
    window.hud = await attachLoaded(game.renderer, { overlays: '-stats' })
    await game.tick()
  }, size)
}

/** The console's output as painted: for each row of text, from the top, where each colour starts. */
function paintedRows(run) {
  return run(
    async ([accent, dim, faint, text]) => {
      const picture = await captured(hud)
      const { width, height } = picture
      const top = picture.where((x, y) => x === 0 && picture.at(x, y) === accent).top
      const near = (rgb, other) =>
        [0, 8, 16].every((bit) => Math.abs(((rgb >> bit) & 255) - ((other >> bit) & 255)) < 24)
      const rows = []
      for (let bottom = height - 28; bottom - 16 > top; bottom -= 16) {
        const cellOf = (color) => {
          const found = picture.where((x, y) => y < bottom && y >= bottom - 16 && near(picture.at(x, y), color))
          return found.count > 0 ? Math.floor((found.left - 12) / 7) : null
        }
        rows.unshift({ accent: cellOf(accent), dim: cellOf(dim), text: cellOf(text) })
      }
      const scrolls = picture.where((x, y) => x === width - 3 && y > top && picture.at(x, y) === faint).count > 0
      return { rows, scrolls }
    },
    [ACCENT, DIM, FAINT, TEXT],
  )
}

test('an empty console shows four things to try, until there is output and again after clear', async ({
  run,
  page,
}) => {
  await start(run, { width: 360 })
  const steps = async () => (await paintedRows(run)).rows.filter(({ accent }) => accent === 0).length
  await page.keyboard.press('Backquote')
  expect(await steps()).toBe(4)
  await page.keyboard.type('echo hello\n')
  await expect(page.getByRole('log')).toContainText('hello')
  expect(await steps()).toBe(0)
  await page.keyboard.type('clear\n')
  await expect(page.getByRole('log')).toContainText('cleared the console')
  expect(await steps()).toBe(4)
})

for (const size of [
  { width: 1280, height: 720 },
  { width: 360, height: 640 },
]) {
  test(`help needs no scrolling at ${size.width} by ${size.height}, with the game's own verbs${longUnless(size.width, 360)}`, async ({
    run,
    page,
  }) => {
    await start(run, size)
    await run(() => {
      for (let i = 0; i < 40; i++) hud.verb({ name: `cheat${i}`, run() {} })
    })
    await page.keyboard.type('`help\n')
    await expect(page.getByRole('log')).toContainText(/^First steps:\s+overlay gpu.*game +cheat0 .*time +pause/s)
    expect((await paintedRows(run)).scrolls).toBe(false)
    await page.keyboard.type('help all\n')
    await expect(page.getByRole('log')).toContainText('cheat1')
    // A subject's heading is on top, and the verbs under it are indented.
    const { rows, scrolls } = await paintedRows(run)
    expect([scrolls, ...rows.slice(0, 3).map(({ text }) => text)]).toEqual([true, 0, 2, 2])
  })
}

test("on a phone, a verb's help is indented under its usage", async ({ run, page }) => {
  await start(run, { width: 360, height: 640 })
  await run(() => {
    const help = 'HHHH '.repeat(12).trim()
    hud.verb({ name: 'HHHHHHHHHHHHHHHHHHHHHHHH', help, run() {} })
  })
  await page.keyboard.type('`help game\n')
  await expect(page.getByRole('log')).toContainText('HHHH')
  expect((await paintedRows(run)).rows.slice(-3).map(({ text }) => text)).toEqual([2, 4, 4])
})

test("a panel's name points to overlay, and switches nothing @long", async ({ run, page }) => {
  await start(run, {})
  await run(() => void hud.panel('Wind', (ui) => ui.text('calm')))
  const switches = () => run(async () => (await hud.run('overlays')).data)
  const before = await switches()
  await page.keyboard.press('Backquote')
  for (const [typed, meant] of [
    ['gpu', 'overlay gpu'],
    ['gpu off', 'overlay gpu off'],
    ['physics on', 'overlay physics on'],
    ['wind', 'overlay Wind'],
    ['help flame', 'overlay flame'],
  ]) {
    await page.keyboard.type(`${typed}\n`)
    await expect(page.getByRole('log').locator('p').last()).toHaveText(new RegExp(`ype: ${meant}$`))
  }
  for (const { name } of before) {
    const reply = await run((line) => Promise.all([hud.run(line), game.ticks(3)]), `${name} on`)
    expect.soft(reply[0]).toMatchObject({ ok: false, text: expect.stringContaining(`overlay ${name} on`) })
  }
  expect(await switches()).toEqual(before)
})

test("help lists the inspector's verbs when a panel has loaded only the others", async ({ page }) => {
  await page.goto('/test/browser/')
  const names = await page.evaluate(async () => {
    const game = await createGame()
    const hud = attach(game.renderer, { overlays: 'bounds' })
    game.renderer.setAnimationLoop(() => game.renderer.render(game.scene, game.camera))
    await hud.ready
    return (await hud.run('help')).data.map(({ name }) => name)
  })
  expect(names).toContain('tree')
})
