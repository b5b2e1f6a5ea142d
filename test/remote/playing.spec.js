// Unchanged games, played through the fixture and through MCP.
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js'
import { expect, test } from 'wirehud/playwright'
import { BIN } from './command.js'

test.use({ viewport: { width: 320, height: 240 } })

const PATIENT = { timeout: 300_000 }
const PLAYER = 'object("player")'

test('in a pause, the arena is entered by its menu and played with keys, the mouse and a gamepad', async ({
  hud,
  page,
}) => {
  await hud.open('/samples/arena/', { seed: 1 })
  expect(await hud.mouse('click', 160, 120)).toMatchObject({ locked: true })
  await expect(page.locator('#menu')).toBeHidden()

  await hud.keys('w')
  expect(await hud.until(`${PLAYER}.position.z < 12.9`)).toBeGreaterThan(1)
  await hud.keys()
  // PointerLockControls turns by 0.002 radians a pixel.
  await hud.mouse('move', 100, 0)
  expect(await hud.dump(`${PLAYER}.rotation.y`)).toBeCloseTo(-0.2)
  await hud.mouse('click')
  expect((await hud.run('search beam')).text).toContain('found 1 row')

  await hud.gamepad({ rx: -1 })
  await hud.run('step 3')
  expect(await hud.dump(`${PLAYER}.rotation.y`)).toBeCloseTo(-0.2 + (3 * 2.5) / 60)
  await hud.gamepad({ start: true })
  await hud.run('step')
  await expect(page.locator('#menu')).toBeVisible()
  await expect(hud.until(`${PLAYER}.position.y > 9`, { steps: 1 })).rejects.toThrow('did not come to hold')
})

test('a script plays the arena the same way twice, and a gamepad needs no lock @long', async ({ hud, page }) => {
  const play = async () => {
    await hud.open('/samples/arena/', { seed: 1 })
    await hud.run('gamepad a; step 2; gamepad ly=-1 rx=0.4 rt; step 10; gamepad off; keys a; step 5')
    expect(await page.evaluate(() => document.pointerLockElement)).toBeNull()
    return { place: await hud.dump(`${PLAYER}.position`), picture: await hud.capture({ only: 'game' }) }
  }
  const first = await play()
  expect(first.place.z).toBeLessThan(12.5)
  expect(await play()).toEqual(first)
})

test("R3F's events and drei's controls answer the verbs as they answer real input @long", async ({ hud, page }) => {
  const { mouse, keyboard } = page
  const steps = [
    ['mouse click 170 110', () => mouse.click(170, 110)],
    ['mouse down 20 200', () => mouse.move(20, 200).then(() => mouse.down())],
    ['mouse up 60 190', () => mouse.move(60, 190).then(() => mouse.up())],
    [
      'mouse wheel 120',
      () => mouse.wheel(0, 120).then(() => page.waitForFunction(() => window.wheeled, null, { polling: 50 })),
    ],
    ['keys d up', () => keyboard.down('d').then(() => keyboard.down('ArrowUp'))],
    ['keys', () => keyboard.up('d').then(() => keyboard.up('ArrowUp'))],
  ]
  const play = async (act) => {
    await hud.open('/test/games/?controlled', { overlays: ['-stats'] })
    await page.evaluate(() => addEventListener('wheel', () => (window.wheeled = true)))
    const summaries = []
    for (const step of steps) {
      await act(step)
      await hud.run('step 2')
      summaries.push(await page.evaluate(() => window.summary))
    }
    return summaries
  }
  const scripted = await play(([line]) => hud.run(line))
  const [clicked, , orbited, zoomed, , walked] = scripted
  expect([clicked.clicks.length, clicked.hovered, orbited.hovered]).toEqual([1, true, false])
  expect(orbited.camera[0]).toBeLessThan(-1)
  expect(Math.hypot(...zoomed.camera)).toBeGreaterThan(5.1)
  expect(walked.ship).toEqual([0.25, 0.25, 0])
  expect(await play(([, real]) => real())).toEqual(scripted)
})

test("three's OrbitControls end a scripted drag where they end a real one @long", async ({ hud, page }) => {
  const dragged = async (drag) => {
    await hud.open('/test/games/?orbit', { overlays: ['-stats'] })
    await drag()
    return page.evaluate(() => camera.position.toArray())
  }
  const scripted = await dragged(() => hud.run('mouse down 100 100; mouse move by 30 10; mouse up; mouse move 5 5'))
  expect(scripted[0]).toBeLessThan(-1)
  const real = await dragged(async () => {
    await page.mouse.move(100, 100)
    await page.mouse.down()
    await page.mouse.move(130, 110)
    await page.mouse.up()
  })
  expect(scripted).toEqual(real)
})

test('MCP plays any game, and lists only the tools that the open page can serve @long', async ({ baseURL }) => {
  const client = new Client({ name: 'test', version: '1' })
  let changes = 0
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => changes++)
  const args = [BIN, 'mcp', `${baseURL}/samples/arena/`, '--size', '320x240']
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }), PATIENT)
  const call = async (name, input = {}, fails = false) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, PATIENT)
    expect(Boolean(isError), content[0].text).toBe(fails)
    return content[0].text
  }
  const listed = async () => {
    const names = (await client.listTools()).tools.map(({ name }) => name)
    return names.filter((name) => /^(keys|mouse|gamepad|dump|step_until|walk_to|simulate)$/.test(name)).sort()
  }
  try {
    expect(await call('mouse', { action: 'click', x: 160, y: 120 })).toContain('The pointer is locked')
    expect(await listed()).toEqual(['dump', 'gamepad', 'keys', 'mouse', 'step_until'])
    expect(await call('walk_to', { destination: [0, 0] }, true)).toMatch(/needs a game on.*keys.*step_until/)
    expect(await call('simulate', { scene: 'Nowhere' }, true)).toContain('Use open, keys, step_until and dump')
    expect(await call('mouse', { action: 'click', x: 1 }, true)).toContain('both x and y')
    expect(await call('keys', { keys: ['w; resume'] }, true)).toContain('is no key')

    await call('mouse', { action: 'move by', x: 50 })
    expect(JSON.parse(await call('dump', { expression: `${PLAYER}.rotation.y` }))).toBeCloseTo(-0.1)
    await call('keys', { keys: ['w'] })
    expect(JSON.parse(await call('step_until', { until: `${PLAYER}.position.z < 12.5` }))).toMatchObject({ held: true })
    await call('keys')
    await call('gamepad', { controls: { lx: -1 } })
    expect(JSON.parse(await call('step_until', { until: `${PLAYER}.position.x < -0.5` }))).toMatchObject({ held: true })
    expect(await call('gamepad', { unplug: true })).toBe('unplugged')

    const before = changes
    await call('open', { url: `${baseURL}/samples/coins/` })
    expect(await listed()).toEqual(['dump', 'gamepad', 'keys', 'mouse', 'simulate', 'step_until', 'walk_to'])
    expect(changes).toBe(before + 1)
    expect(await call('keys', { keys: ['w'] })).toBe('holding w')
    expect(await call('mouse', { action: 'click' })).toContain('canvas')
  } finally {
    await client.close()
  }
})
