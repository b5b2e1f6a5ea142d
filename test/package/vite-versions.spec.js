// The tarball, really installed beside each release of Vite, and run by that Vite's own command.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { expect } from '@playwright/test'
import { exec } from '../remote/command.js'
import { callSources, open, run, saveSource, watchPage } from '../vite/project.js'
import { serveBuild } from './built-game.js'
import { install, must, test } from './tarball.js'

const VITE = 'node_modules/vite/bin/vite.js'
const BALL = readFileSync('samples/bounce/ball.ts', 'utf8')
const RISE = 'const rise = fall * BOUNCINESS'
const LINE = BALL.split('\n').findIndex((line) => line.includes(RISE)) + 1

async function installGame(folder, tarball, vite) {
  const game = await install(folder, tarball, 'three@0.188.0', `vite@${vite}`)
  const write = (path, text) => writeFileSync(join(game, path), text)
  cpSync('samples/bounce', game, { recursive: true })
  write('index.html', '<link rel="icon" href="data:," /><body><script type="module" src="./entry.js"></script>')
  write('entry.js', "import './main.ts'\nimport { draw } from 'wirehud'\ndraw.point({ x: 0, y: 0, z: 0 })\n")
  write(
    'vite.config.ts',
    "import wirehud from 'wirehud/vite'\nexport default { plugins: [wirehud({ debug: true, edit: true })] }",
  )
  return game
}

/** Runs the dev server for as long as `work` takes, which gets its address and what it has printed. */
async function withServer(game, work) {
  const args = [VITE, '--host', '127.0.0.1', '--port', '0', '--base', '/play/']
  const server = spawn(process.execPath, args, { cwd: game })
  const ended = once(server, 'exit')
  let output = ''
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (output += text))
  const printed = () => stripVTControlCharacters(output)
  try {
    await expect.poll(printed).toMatch(/Local:.*play/)
    await work(/http:\S+/.exec(printed())[0], printed)
  } finally {
    server.kill()
    await ended
  }
}

async function debugAndEdit(page, url, printed) {
  const seen = watchPage(page)
  await open(page, url)
  expect((await run(page, `break at ball.ts:${LINE}`)).ok).toBe(true)
  const innermost = async () => (await run(page, 'stack')).data?.frames?.[0]
  await expect.poll(innermost).toMatchObject({ file: 'ball.ts', line: LINE })
  expect((await run(page, 'locals')).data.locals.find(({ name }) => name === 'fall').value).toBeLessThan(0)
  await run(page, 'break remove')
  const offset = (await (await fetch(`${url}ball.ts`)).text()).indexOf('const rise')
  expect(await callSources(page, 'locate', [{ url: `${url}ball.ts`, offset }])).toEqual([
    { file: 'ball.ts', line: LINE, column: 5 },
  ])

  for (const [broken, message] of [
    ['const rise = fall *;', /^Unexpected/],
    ["void import('./gone.ts')", /^Cannot resolve/],
  ]) {
    const { file } = await saveSource(page, 'ball.ts', BALL.replace(RISE, broken))
    expect(file.diagnostic).toMatchObject({ line: LINE, message: expect.stringMatching(message) })
    await expect.poll(() => seen.errors.at(-1)).toContain(file.diagnostic.message)
  }
  const { file } = await saveSource(page, 'entry.js', '\nlet a = = 1')
  expect(file.diagnostic.line).toBe(2)
  await expect.poll(printed).toContain('entry.js:2:')
  await expect.poll(() => seen.errors).toHaveLength(3)
  expect([seen.loads, await innermost()]).toEqual([1, expect.objectContaining({ line: LINE })])

  await saveSource(page, 'ball.ts', BALL.replace(RISE, 'const rise = -fall * BOUNCINESS; window.rise = rise'))
  await page.waitForFunction(() => window.rise > 0)
  await expect(page.locator('vite-error-overlay')).toHaveCount(0)
  expect([seen.loads, seen.errors.filter((text) => !text.includes('does not compile'))]).toEqual([2, []])
  expect(printed()).not.toMatch(/new dependencies|optimized dependencies changed|warning: |Failed/)
  await page.goto('about:blank')
}

for (const vite of ['5.4.21', '6.4.6', '7.3.8', '8.4.5'])
  test(`the plugin debugs, saves and builds a game on Vite ${vite} @long`, async ({ page, folder, tarball }) => {
    const game = await installGame(folder, tarball, vite)
    const entry = readFileSync(join(game, 'entry.js'))
    await page.setViewportSize({ width: 320, height: 240 })
    await withServer(game, (url, printed) => debugAndEdit(page, url, printed))

    writeFileSync(join(game, 'entry.js'), entry)
    const built = async () => {
      await must(process.execPath, [VITE, 'build'], game)
      const files = ['index.html', ...readdirSync(join(game, 'dist/assets')).map((name) => `assets/${name}`)]
      return files.map((name) => readFileSync(join(game, 'dist', name), 'utf8'))
    }
    const withPlugin = await built()
    await serveBuild(page, game)
    await page.goto('/index.html')
    await page.waitForFunction(() => window.rise > 0)
    expect(await page.evaluate(() => 'wirehud' in window)).toBe(false)
    const conditions = "['wirehud-off', 'module', 'browser', 'production']"
    writeFileSync(join(game, 'vite.config.ts'), `export default { resolve: { conditions: ${conditions} } }`)
    expect(withPlugin.join() === (await built()).join()).toBe(true)
  })

test('the plugin names a Vite that is too old @long', async ({ folder, tarball }) => {
  const game = await installGame(folder, tarball, '4.5.14')
  const { stderr } = await exec(process.execPath, [VITE, 'build'], { cwd: game })
  expect(stderr).toContain('wirehud/vite needs vite 5 or later, and found 4.5.14. Run: npm install vite@latest')
})

test("the plugin's options are typed @long", async ({ folder, tarball }) => {
  const game = await install(folder, tarball, 'three@0.188.0', 'vite@8.4.5', '@types/node@20')
  writeFileSync(
    join(game, 'vite.config.ts'),
    `import { defineConfig } from 'vite'
    import wirehud, { type PluginOptions } from 'wirehud/vite'
    const options: PluginOptions = { debug: true, exclude: [/worker/], overlays: ['gpu'], scale: 2 }
    // @ts-expect-error a camera cannot be sent to the page
    wirehud({ camera: null })
    export default defineConfig({ plugins: [wirehud(options), wirehud()] })`,
  )
  const flags = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022']
  await must(resolve('node_modules/.bin/tsc'), [...flags, 'vite.config.ts'], game)
})
