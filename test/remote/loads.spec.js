// Goldens repeat, whichever load the server answers first and wherever the machine is.
import { readFileSync } from 'node:fs'
import { expect } from '@playwright/test'
import { HudPage } from 'wirehud/playwright'
import { wirehud } from './command.js'
import { test } from './loading-server.js'

const PATIENT = { timeout: 120_000 }
const endedIn = (page) => page.evaluate(() => state.ended)

test('loads end in the order in which they were asked for, decoding included', async ({ page, server }) => {
  const hud = new HudPage(page)
  const kinds = ['gltf', 'draco', 'audio', 'bitmap', 'file', 'chunks', 'texture', 'xhr', 'json']
  const runs = []
  for (const order of ['forward', 'reversed']) {
    server.answered.clear()
    await hud.open(`${server.url}?${order}&loads=${kinds.join()}`, { seed: 1, overlays: 'none', ...PATIENT })
    expect(await endedIn(page)).toEqual(kinds)
    runs.push({ answered: [...server.answered], png: await hud.capture() })
  }
  expect(runs[0].answered).not.toEqual(runs[1].answered)
  expect(runs[0].png.equals(runs[1].png)).toBe(true)
  expect(hud.console.filter(({ text }) => text.startsWith('wirehud'))).toEqual([])
})

test('an import ends before the loads beside it @long', async ({ page, server }) => {
  const hud = new HudPage(page)
  for (const order of ['forward', 'reversed']) {
    await hud.open(`${server.url}?${order}&loads=json,texture,module`, PATIENT)
    expect(await endedIn(page)).toEqual(['module', 'json', 'texture'])
  }
})

test('a load that fails, is aborted or streams keeps its place, and holds nothing up', async ({ page, server }) => {
  const hud = new HudPage(page)
  await hud.open(`${server.url}?reversed&loads=missing,cut,undecodable,aborted,json`, PATIENT)
  expect(await endedIn(page)).toEqual(['missing failed', 'cut failed', 'undecodable failed', 'aborted failed', 'json'])
  await page.evaluate(() => Promise.all(load(['events', 'xhr'])))
  expect((await endedIn(page)).slice(-2).sort()).toEqual(['events', 'xhr'])
  expect(hud.console.filter(({ text }) => text.startsWith('wirehud'))).toEqual([])
  hud.checkErrors()
})

test('a load that the game gives up while its result waits is not handed over', async ({ page, server }) => {
  const hud = new HudPage(page)
  await hud.open(server.url, PATIENT)
  const seen = await page.evaluate(async () => {
    const seen = []
    const [blocker, controller] = [new AbortController(), new AbortController()]
    const blocked = fetch('/after/0/first/silent', blocker).catch(() => {})
    const fetched = fetch('/after/0/fetch/model.gltf', controller).catch(({ name }) => seen.push(name))
    const request = Object.assign(new XMLHttpRequest(), { onload: () => seen.push('xhr') })
    request.open('GET', '/after/0/xhr/model.gltf')
    request.send()
    const image = Object.assign(new Image(), { src: '/after/0/image/map.png' })
    const shown = new Promise((resolve) => {
      image.onload = () => seen.push('old image')
      image.onerror = resolve
    })
    const turn = () => new Promise((resolve) => requestIdleCallback(resolve, { timeout: 50 }))
    while (request.readyState < 4 || !image.complete) await turn()
    controller.abort()
    request.abort()
    image.src = '/after/0/image/missing'
    blocker.abort()
    await Promise.all([blocked, fetched, shown])
    return seen
  })
  expect(seen).toEqual(['AbortError'])
})

test('a page that is not held gets its loads as they come', async ({ page, server }) => {
  await new HudPage(page).open(server.url, { golden: false, ...PATIENT })
  await page.evaluate(() => load(['silent', 'json'])[1])
  expect(await page.evaluate(() => String(XMLHttpRequest))).toContain('[native code]')
})

for (const kinds of ['silent,endless', 'polling']) {
  test(`the page gets ready behind loads that never end: ${kinds} @long`, async ({ page, server }) => {
    const hud = new HudPage(page)
    await hud.open(`${server.url}?loads=${kinds},json`, PATIENT)
    expect(await endedIn(page)).toContain('json')
    expect(hud.console.map(({ text }) => text).join()).toMatch(/wirehud: .* kept other loads waiting for 10 s/)
  })
}

test('shot --golden gives the same bytes in another time zone, with the loads answered in reverse @long', async ({
  server,
}, info) => {
  const shots = []
  for (const [order, TZ, LANG] of [
    ['forward', 'UTC', 'en_US.UTF-8'],
    ['reversed', 'Pacific/Auckland', 'de_DE.UTF-8'],
  ]) {
    const out = info.outputPath(`${order}.png`)
    const url = `${server.url}?${order}&loads=texture,json`
    const env = { ...process.env, TZ, LANG, LANGUAGE: LANG }
    const { code, stderr } = await wirehud(['shot', url, '--golden', '--out', out, '--timeout', '300'], { env })
    expect(code, stderr).toBe(0)
    shots.push(readFileSync(out))
  }
  expect(shots[0].equals(shots[1])).toBe(true)
})
