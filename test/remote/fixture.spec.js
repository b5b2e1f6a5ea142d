// Runs Playwright as a game's own project would, with the docs' examples and with tests that must fail.
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { expect } from '@playwright/test'
import { examplesIn, exec, test } from './command.js'

const FAILING = `
import { expect, test } from 'wirehud/playwright'
const games = '/test/games/?'
test('no frame', ({ hud }) => hud.open(games + 'idle', { timeout: 2500 }))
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

test("the docs' examples write their goldens and pass, and each failure says why", async ({ baseURL, folder }) => {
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
      ['test', '--reporter=json', '--output=out', ...args],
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
  expect(said(results['no frame'])).toContain('not ready after 2.5 s: its renderer has drawn no frame')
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
