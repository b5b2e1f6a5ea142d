import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import react from '@vitejs/plugin-react'
import { build, createServer } from 'vite'
import { HudPage } from 'wirehud/playwright'
import { exec } from '../remote/command.js'
import { callSources, open, run, saveSource, test, watchPage } from './project.js'

const html = (body) => `<!doctype html>\n<link rel="icon" href="data:," />\n<body>\n${body}\n</body>\n`
const moduleTag = (src) => `<script type="module" src="${src}"></script>`
const LOOP = `
const renderer = new THREE.WebGLRenderer()
const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera()]
document.body.append(renderer.domElement)
window.drawn = 0
window.early = Boolean(window.wirehud)
renderer.setAnimationLoop(() => {
  window.drawn++
  renderer.render(scene, camera)
})
`
const GAME = `import * as THREE from 'three'${LOOP}`
const tickRate = (page) => page.evaluate(() => Math.round(1 / wirehud.clock.tickDuration))

test('the plugin alone puts the overlay on a game, which a save reloads and a broken edit leaves running', async ({
  page,
  project,
}) => {
  const options = { edit: true, tickRate: 30 }
  const { url, read, write, lineOf } = await project({ samples: ['bounce'], options, config: { base: '/play/' } })
  const seen = watchPage(page)
  await open(page, `${url}/play/bounce/`)
  expect([(await run(page, 'dump object("red").name')).data, await tickRate(page)]).toEqual(['red', 30])
  await page.evaluate(() => {
    globalThis[Symbol.for('wirehud.plugin')].sources.onChange((file) => (window.changed = file))
  })

  const ball = read('bounce/ball.ts')
  const line = lineOf('bounce/ball.ts', 'fall * BOUNCINESS')
  const { file } = await saveSource(page, 'bounce/ball.ts', ball.replace('fall * BOUNCINESS', 'fall *;'))
  expect(file.diagnostic.line).toBe(line)
  await page.waitForFunction(() => window.changed === 'bounce/ball.ts')
  const report = expect.stringContaining(`bounce/ball.ts:${line}:`)
  await expect.poll(() => seen).toEqual({ loads: 1, errors: [report] })

  // Another file's reload runs the broken file's old code, and says so again.
  write('bounce/main.ts', read('bounce/main.ts').replace("'red'", "'pink'"))
  await expect.poll(() => seen).toEqual({ loads: 2, errors: [report, report] })
  await page.waitForFunction(() => window.wirehud)
  expect((await run(page, 'step 1; dump object("pink").name')).data).toBe('pink')
  await expect(page.locator('vite-error-overlay')).toHaveCount(0)

  // The step has left the page's timers held.
  await saveSource(page, 'bounce/ball.ts', `${ball}window.mended = true\n`)
  await page.waitForFunction(() => window.mended && window.wirehud)
  expect(seen).toEqual({ loads: 3, errors: [report, report] })
})

test("each kind of page has one overlay before its first line, with the plugin's options under its own @long", async ({
  page,
  project,
}) => {
  const { url, root, write, lineOf } = await project({
    options: { debug: true, tickRate: 30, overlays: 'gpu', bareFlags: false },
    plugins: [react()],
    files: {
      'inline.html': html(`<script type="module">\n${GAME}</script>`),
      'auto.html': html(`<script type="module">import 'wirehud/auto'\n${GAME}</script>`),
      'async.html': html('<script type="module" async src="/game.js"></script>'),
      'beside.html': html(`<script>window.dataLayer = []</script>${moduleTag('/game.js')}`),
      'classic.html': html(`<script src="/three.js"></script><script>${LOOP}</script>`),
      'mixed.html': html(`<script src="/three.js"></script><script>${LOOP}</script><script type="module">0</script>`),
      'attach.html': html(moduleTag('/attach.js')),
      'react.html': html(`<div id="root"></div>${moduleTag('/react.jsx')}`),
      'game.js': GAME,
      'attach.js': `import { attach } from 'wirehud'\n${GAME}
        window.own = attach(renderer, { tickRate: 20, overlays: undefined })
        window.again = attach(renderer, { tickRate: 10 })`,
      'react.jsx': `import { Canvas } from '@react-three/fiber'
        import { createRoot } from 'react-dom/client'
        import { Overlay } from 'wirehud/react'
        import { Box } from './box.jsx'
        const keep = (hud) => void (window.own = window.again = hud)
        createRoot(root).render(<Canvas><Box /><Overlay tickRate={20} ref={keep} /></Canvas>)`,
      'box.jsx': 'export function Box() { return <mesh name="old" /> }',
    },
  })
  const seen = watchPage(page)
  const lib = { entry: 'node_modules/three-r160/build/three.module.js', name: 'THREE', formats: ['iife'] }
  const output = { lib: { ...lib, fileName: () => 'three.js' }, outDir: join(root, 'public'), emptyOutDir: false }
  await build({ configFile: false, logLevel: 'error', build: output })
  await expect.poll(async () => (await fetch(`${url}/three.js`)).headers.get('content-type')).toMatch(/javascript/)
  const state = async () => ({
    rate: await tickRate(page),
    gpu: (await run(page, 'overlays')).data.find(({ name }) => name === 'gpu').on,
    paused: await page.evaluate(() => wirehud.clock.paused),
  })

  async function check(name) {
    // Under `bareFlags: false` this flag is the game's.
    await open(page, `${url}/${name}.html?hold`)
    await page.waitForFunction(() => window.drawn > 3)
    const found = { name, ...(await state()), early: await page.evaluate('early') }
    expect(found).toEqual({ name, rate: 30, gpu: true, paused: false, early: true })
    expect(await callSources(page, 'list')).toContain('game.js')
  }

  // These bring a three of their own.
  for (const name of ['classic', 'mixed']) await check(name)
  expect(seen.errors.splice(0).filter((text) => !text.includes('Multiple instances'))).toEqual([])
  for (const name of ['async', 'beside', 'auto', 'inline']) await check(name)
  const line = lineOf('inline.html', 'drawn++')
  expect((await run(page, `break at inline.html:${line}`)).ok).toBe(true)
  await expect
    .poll(async () => (await run(page, 'stack')).data?.frames?.[0])
    .toMatchObject({ file: 'inline.html', line })
  await run(page, 'break remove; continue')
  const inline = `${url}/inline.html?html-proxy&index=0.js`
  const offset = (await (await fetch(inline)).text()).indexOf('window.drawn++')
  expect(await callSources(page, 'locate', [{ url: inline, offset }])).toEqual([
    { file: 'inline.html', line, column: 3 },
  ])

  for (const name of ['attach', 'react']) {
    await page.goto(`${url}/${name}.html`)
    await page.waitForFunction(() => window.own)
    expect(await page.evaluate(() => own.ready.then(() => own === wirehud && own === again))).toBe(true)
    expect([name, await state()]).toEqual([name, { rate: 20, gpu: true, paused: false }])
  }
  await run(page, 'pause')
  write('box.jsx', 'export function Box() {\n  return <mesh name= />\n}')
  await expect.poll(() => seen.errors).toEqual([expect.stringContaining('box.jsx:2:')])
  write('box.jsx', 'export function Box() { return <mesh name="new" /> }')
  await expect.poll(async () => (await run(page, 'dump object("new").name')).data).toBe('new')
  expect([seen.loads, seen.errors.length]).toEqual([8, 1])

  // The driver follows the overlay from its own, by way of the plugin's, to the game's.
  await new HudPage(page).open(`${url}/react.html`, { step: 5 })
  expect([await state(), await page.evaluate('own.clock.tickCount')]).toEqual([
    { rate: 20, gpu: true, paused: true },
    5,
  ])
})

test('the page driver holds, steps, records and replays a page with the plugin, whose requests are no loads @long', async ({
  page,
  project,
}) => {
  const { url, root } = await project({ files: { 'index.html': html(moduleTag('/game.js')), 'game.js': GAME } })
  const seen = watchPage(page)
  const hud = new HudPage(page)
  const frames = () => page.evaluate('drawn')
  const readsSource = async () => expect((await callSources(page, 'read', 'game.js')).text).toBe(GAME)

  await hud.open(url, { hold: true })
  const held = await frames()
  // A load of the game's that does not end keeps every later one waiting, with a warning after 10 s.
  await page.route('**/never', () => {})
  await page.evaluate(() => void fetch('/never').catch(() => {}))
  await readsSource()
  expect(await frames()).toBe(held)
  expect(hud.console.map(({ text }) => text).join()).not.toContain('kept other loads waiting')

  await hud.open(url, { step: 7 })
  expect(await frames()).toBe(held + 7)
  await open(page, `${url}/?step=7`)
  expect(await frames()).toBe(held + 7)

  await hud.open(url, { record: 1, hold: true })
  await hud.run('step 3')
  await readsSource()
  await hud.run('step 3')
  const [download] = await Promise.all([page.waitForEvent('download'), hud.run('replay save')])
  await download.saveAs(join(root, 'tape.json'))
  expect(readFileSync(join(root, 'tape.json'), 'utf8')).not.toContain('@wirehud')
  expect(await hud.replay(join(root, 'tape.json'), { url })).toMatchObject({ ok: true })
  expect(seen.errors).toEqual([])
})

test('the samples run with the configuration of npm run debug @long', async ({ page, project }) => {
  const cacheDir = join((await project({})).root, 'node_modules/.vite-samples')
  const server = await createServer({
    root: 'samples',
    cacheDir,
    logLevel: 'silent',
    server: { host: '127.0.0.1', port: 0 },
  })
  const seen = watchPage(page)
  try {
    await server.listen()
    await page.setViewportSize({ width: 320, height: 240 })
    for (const name of ['bounce', 'arena', 'coins', 'r3f']) {
      await open(page, `${server.resolvedUrls.local[0]}${name}/`)
      await run(page, 'break next')
      await expect.poll(async () => (await run(page, 'stack')).data?.frames?.[0].file).toMatch(new RegExp(`^${name}/`))
    }
    expect(seen).toEqual({ loads: 4, errors: [] })
  } finally {
    await server.close()
  }
})

test("under Vitest, a game's tests run on plain code @long", async ({ project }) => {
  const { root } = await project({
    files: {
      'vite.config.mjs': "import wirehud from 'wirehud/vite'\nexport default { plugins: [wirehud({ debug: true })] }",
      'add.js': 'export const add = (a, b) => a + b',
      'add.test.js': `import { expect, test } from 'vitest'
        import { add } from './add.js'
        test('add', () => expect(String(add)).toBe('(a, b) => a + b'))`,
    },
  })
  const { code, stdout } = await exec(process.execPath, ['node_modules/vitest/vitest.mjs', 'run'], { cwd: root })
  expect(code, stdout).toBe(0)
})
