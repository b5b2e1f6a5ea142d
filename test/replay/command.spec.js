// From a glitch in a live page to a failing test, by the command.
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect } from '@playwright/test'
import { exec, test, wirehud } from '../remote/command.js'
import { frames, hold, openLive, save } from './recording.js'

const SUNK = 'object("ship").position.y < -1'
test.use({ viewport: { width: 320, height: 240 } })

/** A project that has wirehud installed. Returns a function that runs its Playwright tests. */
function projectIn(folder) {
  mkdirSync(join(folder, 'node_modules/@playwright'), { recursive: true })
  symlinkSync(resolve('.'), join(folder, 'node_modules/wirehud'))
  symlinkSync(resolve('node_modules/@playwright/test'), join(folder, 'node_modules/@playwright/test'))
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  writeFileSync(
    join(folder, 'playwright.config.js'),
    "import { wirehudConfig } from 'wirehud/playwright'\nexport default wirehudConfig()",
  )
  const cli = resolve('node_modules/@playwright/test/cli.js')
  return (...args) => exec(process.execPath, [cli, 'test', ...args], { cwd: folder })
}

test('a glitch is minimized, and becomes a test that fails until the game is fixed @long', async ({
  page,
  folder,
  baseURL,
}) => {
  const [file, url] = [join(folder, 'glitch.json'), `${baseURL}/test/replay/`]
  await openLive(page, `${url}?record`)
  for (const key of ['a', 'Space', 't']) await hold(page, key)
  await page.mouse.move(200, 150, { steps: 4 })
  await page.keyboard.down('d')
  await hold(page, 'Space')
  await page.keyboard.up('d')
  await frames(page, 10)
  await save(page, file)
  await page.close()

  expect(await wirehud(['replay', file, '--url', url])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('each matched'),
  })
  const changed = await wirehud(['replay', file, '--url', `${url}?changed`, '--json'])
  expect([changed.code, JSON.parse(changed.stdout)]).toMatchObject([1, { ok: false, frame: 7 }])

  const minimized = await wirehud(['replay', file, '--url', url, '--minimize', SUNK])
  expect(minimized.stdout).toContain('glitch.min.json')
  const small = join(folder, 'glitch.min.json')
  const { readTape } = await import('../../dist/console/replay/tape-file.js')
  const inputs = (await readTape(readFileSync(small, 'utf8'))).events.flatMap(({ input }) => input ?? [])
  expect(inputs.filter(({ type }) => type === 'keydown').map(({ code }) => code)).toEqual(['KeyD', 'Space'])
  expect(inputs.filter(({ type }) => /move/.test(type))).toEqual([])

  expect(await wirehud(['replay', small, '--url', url, '--never', SUNK])).toMatchObject({ code: 1 })
  expect(await wirehud(['replay', small, '--url', url, '--never', SUNK, '--test'])).toMatchObject({ code: 0 })
  const playwright = projectIn(folder)
  const failed = await playwright()
  expect([failed.code, failed.stdout]).toEqual([1, expect.stringContaining('holds in frame')])
  const spec = join(folder, 'glitch.min.spec.js')
  writeFileSync(spec, readFileSync(spec, 'utf8').replace(url, `${url}?fixed`))
  expect((await playwright('--update-snapshots')).code).toBe(0)
  expect((await playwright()).code).toBe(0)
})

test('--test alone writes a spec that plays to a golden, and an uncaught error is reported @long', async ({
  page,
  folder,
  baseURL,
}) => {
  const [file, url] = [join(folder, 'run.json'), `${baseURL}/test/replay/`]
  await openLive(page, `${url}?record`)
  await hold(page, 'd')
  await save(page, file)
  await page.evaluate(() => wirehud.run('resume'))
  await hold(page, 'x')
  await save(page, join(folder, 'crash.json'))
  await page.close()

  expect((await wirehud(['replay', join(folder, 'crash.json'), '--url', url])).stdout).toContain('the ship exploded')
  expect((await wirehud(['replay', file, '--url', url, '--test'])).stdout).toContain('run.spec.js')
  const playwright = projectIn(folder)
  expect((await playwright('--update-snapshots')).code).toBe(0)
  expect((await playwright()).code).toBe(0)

  writeFileSync(join(folder, 'cut.json'), readFileSync(file, 'utf8').slice(0, -30))
  const refusals = [
    [[file], /--url/],
    [[file, '--url', url, '--test'], /there already/],
    [[join(folder, 'cut.json'), '--url', url], /cut short/],
    [[file, '--url', url, '--minimize', 'object("ship").position.y > 99'], /does not|never/],
    [[file, '--url', url, '--never', 'shipp > 1'], /bad expression/],
  ]
  for (const [args, message] of refusals) {
    const { code, stderr } = await wirehud(['replay', ...args])
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)])
  }
  expect(existsSync(join(folder, 'run.min.json'))).toBe(false)
})
