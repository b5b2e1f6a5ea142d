// Runs Playwright as a game's own project would, with the docs' examples and with tests that must fail.
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { expect } from '@playwright/test'
import { examplesIn, exec, test } from './command.js'

const FAILING = `
import { expect, test } from 'wirehud/playwright'
const games = '/test/games/?'
test('no frame', async ({ hud }) => {
  // The time must run out after the game has made its renderer, so a page that was too slow gets longer.
  for (const timeout of [2500, 10_000, 40_000]) {
    const error = await hud.open(games + 'idle', { timeout }).catch((thrown) => thrown)
    const tooSlow = !error.message.includes('its renderer has drawn no frame')
    if (tooSlow && timeout < 40_000) continue
    test.info().annotations.push({ type: 'seconds', description: String(timeout / 1000) })
    throw error
  }
})
test('error', ({ hud }) => hud.open(games + 'broken'))
test('late error', async ({ hud, page }) => {
  await hud.open(games + 'raw')
  await page.evaluate(() => reportError(new Error('too late')))
})
test('many', async ({ hud }) => {
  const failing = (work) => work.catch((error) => expect.soft(error.message).toBe(''))
  await failing(hud.open(games + 'raw', { overlays: 'phisics' }))
  await hud.open(games + 'blank')
  await failing(expect(hud).toMatchGolden('blank'))
  await hud.open(games + 'raw', { step: 121, seed: 1 })
  await expect.soft(hud).toMatchGolden('start')
  await expect.soft(hud).toBeWithinBudget({ triangles: 11 })
  await expect.soft(hud).toHavePanelText('stats', 'draw calls 2', { timeout: 100 })
})`
const NO_GL = `
import { test } from 'wirehud/playwright'
test.use({ launchOptions: async ({ launchOptions }, use) => use({ ...launchOptions, args: ['--disable-3d-apis'] }) })
test('no WebGL', ({ hud }) => hud.open('/test/games/?raw'))`

test("the docs' examples write their goldens and pass, and each failure says why @long", async ({
  baseURL,
  folder,
}) => {
  const [config, ...specs] = examplesIn('docs/testing.md', 'js')
  const write = (name, text) => writeFileSync(join(folder, name), text)
  mkdirSync(join(folder, 'node_modules'))
  symlinkSync(resolve('.'), join(folder, 'node_modules/wirehud'))
  write('package.json', '{ "type": "module" }')
  write('playwright.config.js', config.replace("5173/'", "5173/samples/'").replaceAll('http://localhost:5173', baseURL))
  write('docs.spec.js', specs.join('\n').replaceAll("open('/'", "open('/test/games/?raw'"))
  const play = async (...args) => {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(PW_?|TEST_|CI$)/.test(name)))
    const { stdout } = await exec(
      resolve('node_modules/.bin/playwright'),
      ['test', '--reporter=json', '--output=out', '--timeout=300000', ...args],
      { cwd: folder, env },
    )
    expect(JSON.parse(stdout).errors).toEqual([])
    const tests = JSON.parse(stdout).suites.flatMap((suite) => suite.specs)
    return Object.fromEntries(tests.map(({ title, tests: [{ results }] }) => [title, results[0]]))
  }
  const said = ({ errors }) => stripVTControlCharacters(errors.map(({ message }) => message).join('\n'))

  expect(Object.values(await play('--update-snapshots')).map(said)).toEqual(['', ''])
  expect(existsSync(join(folder, 'goldens/start.png'))).toBe(true)
  write('failing.spec.js', FAILING)
  write('no-gl.spec.js', NO_GL)
  const results = await play()
  expect(Object.values(results).slice(0, 2).map(said)).toEqual(['', ''])
  const seconds = results['no frame'].annotations[0].description
  expect(said(results['no frame'])).toContain(`not ready after ${seconds} s: its renderer has drawn no frame`)
  expect(said(results.error)).toContain('the page threw: the level is missing')
  expect(said(results['late error'])).toContain('the page threw: too late')
  expect(said(results['no WebGL'])).toContain('this browser has no WebGL 2')
  expect(said(results.many)).toMatch(
    /Did you mean \\?"physics[^]*one flat colour[^]*are different[^]*12 triangles, over the budget of 11[^]*draw calls 1/,
  )
  const attached = Object.fromEntries(results.many.attachments.map(({ name, body = '' }) => [name, atob(body)]))
  expect(attached).toMatchObject({
    'start-diff.png': '',
    panels: expect.stringContaining('draw calls 1'),
    log: expect.any(String),
    dump: expect.stringContaining('Mesh'),
  })
})
