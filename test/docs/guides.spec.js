// Each test does what its guide says, and checks that this leads to the fault and that the fix cures it.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect } from '@playwright/test'
import { frames, hold, run } from '../replay/recording.js'
import { TERMINAL, test } from './guide.js'

const dataOf = async (page, line) => (await run(page, line)).data

test('guide: my frame is slow @long', async ({ guide, page }) => {
  await guide.start('slow-frame')
  guide.plantFaults()
  guide.addImport()
  await guide.open()
  await run(page, 'wait 70')
  await guide.picture()
  expect((await dataOf(page, 'frame')).calls).toBeGreaterThan(300)
  await page.goto('about:blank')

  guide.install()
  const [profile] = await guide.run()
  expect(/\S+ +(main|route|ship|scenery)\.js/.exec(profile)[0]).toMatch(/^bestHeight/)
  guide.applyDiff()

  await guide.open()
  await guide.type()
  await guide.picture()
  guide.applyDiff()

  await guide.open()
  expect((await dataOf(page, 'doctor')).findings).toEqual([])
  expect((await dataOf(page, 'frame')).calls).toBeLessThan(20)
  const [, slowest] = await guide.type()
  expect(/mist|sea|island|ship/.exec(slowest)[0]).toBe('mist')
  await guide.type()
  await run(page, 'clear')
  await page.keyboard.press('Escape')
  await run(page, 'wait 5')
  await guide.picture()
  guide.applyDiff()

  await guide.open()
  expect((await dataOf(page, 'draws')).draws.find(({ name }) => name === 'mist').instances).toBe(1)
  await page.evaluate(() =>
    requestAnimationFrame(function saveGame() {
      for (const endMs = performance.now() + 300; performance.now() < endMs;);
    }),
  )
  await run(page, 'wait 5')
  expect(await guide.type()).toEqual([expect.stringContaining('saveGame')])
})

test('guide: my object is invisible @long', async ({ guide, page }) => {
  const reasons = async () => (await dataOf(page, 'why chest')).reasons.map(({ code }) => code)
  await guide.start('invisible-object')
  guide.plantFaults()
  guide.addImport()
  await page.setViewportSize({ width: 960, height: 490 })
  await guide.open('?overlays=-stats')
  await guide.type()
  for (const expected of ['covered', 'vertex-colors', undefined]) {
    await run(page, 'clear')
    await guide.type()
    await guide.picture()
    expect((await reasons())[0]).toBe(expected)
  }
  guide.applyDiff()
  await guide.open()
  expect(await reasons()).toEqual([])
})

test('guide: I saw a glitch @long', async ({ guide, page }) => {
  const height = () => dataOf(page, 'dump object("ship").position.y')
  await guide.start('glitch')
  guide.countsVary = true
  guide.plantFaults()
  guide.addImport()
  await guide.open('?record&overlays=-stats')
  await hold(page, 'a')
  await hold(page, 'w')
  await page.keyboard.down('d')
  await hold(page, 'Space')
  await expect.poll(height, { intervals: [10] }).toBeLessThan(-1.5)
  await page.keyboard.up('d')
  await frames(page, 10)
  await guide.type()
  expect(await height()).toBe(0)

  await page.keyboard.press('Escape')
  const heightIn = async (frame) => {
    const { entities } = await dataOf(page, `seek ${frame}`)
    return Object.values(entities).find(({ object }) => object.name === 'ship').position.y
  }
  let frame = 0
  while ((await heightIn(frame)) > -1) frame++
  await guide.picture()

  const download = page.waitForEvent('download')
  await guide.type()
  await (await download).saveAs(join(guide.root, (await download).suggestedFilename()))
  await page.close()
  guide.install()
  await guide.run()
  await guide.run()
  const { readTape } = await import('../../dist/console/replay/tape-file.js')
  const inputs = (await readTape(guide.read('glitch.min.json'))).events.flatMap(({ input }) => input ?? [])
  expect
    .soft(inputs.filter(({ type }) => type === 'keydown').map(({ code }) => code))
    .toEqual([expect.stringMatching(/^Key[AD]$/), 'Space'])

  await guide.run()
  guide.saveAs('playwright.config.js')
  await guide.run(1)
  guide.applyDiff()
  await guide.run()
})

test('guide: a golden test in CI @long', async ({ guide }) => {
  await guide.start('golden-test')
  // The guide's configuration has to start the dev server.
  await guide.server.close()
  guide.install()
  guide.saveAs('playwright.config.js')
  guide.saveAs('game.spec.js')
  await guide.run()
  await guide.picture(guide.read('goldens/sailing.png', null))

  const healthy = guide.read('scenery.js')
  guide.applyDiff()
  await guide.run(1)
  const results = readdirSync(join(guide.root, 'test-results'), { recursive: true })
  const diff = results.find((path) => path.endsWith('sailing-diff.png'))
  await guide.picture(guide.read(join('test-results', diff), null))

  guide.write('scenery.js', healthy)
  const [, check] = [...guide.take('yaml').matchAll(/- run: (.*)/g)].at(-1)
  expect(await guide.sh(`CI=true ${check}`)).toEqual({ code: 0, text: expect.stringContaining('1 passed') })
})

test('guide: let an agent play @long', async ({ guide }) => {
  await guide.start('agent')
  guide.plantFaults()
  guide.install()
  const client = new Client({ name: 'test', version: '1' })
  const server = JSON.parse(guide.take('json')).mcpServers.wirehud
  await client.connect(new StdioClientTransport({ ...server, cwd: guide.root, env: TERMINAL }))
  async function call(line) {
    const [, name, input] = /^(\w+) (.*)/.exec(line)
    const request = { name, arguments: JSON.parse(input) }
    const { isError, content } = await client.callTool(request, undefined, { timeout: 300_000 })
    expect(isError, content[0].text).toBeFalsy()
    return { text: '', ...content[0] }
  }
  /** Makes the calls of the next block, and says whether the ship got into the island. */
  async function play() {
    const [until, screenshot] = (await guide.converse('text', call)).slice(-2)
    await guide.picture(Buffer.from(screenshot.data, 'base64'))
    return JSON.parse(until.text).held
  }
  try {
    expect(await play()).toBe(true)
    guide.applyDiff()
    expect(await play()).toBe(false)
  } finally {
    await client.close()
  }
})
