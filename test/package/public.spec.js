// What users can depend on. `npm run goldens` rewrites the two lists, and the change then shows in review.
import { readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect } from '@playwright/test'
import { format, resolveConfig } from 'prettier'
import { build } from 'vite'
import { HudPage } from 'wirehud/playwright'
import { exec, test, wirehud as command } from '../remote/command.js'

const { exports: ENTRIES, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
const MODULES = Object.keys(ENTRIES)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => `wirehud${path.slice(1)}`)

async function expectFile(path, text, { config }) {
  if (config.updateSnapshots === 'changed' || config.updateSnapshots === 'all') writeFileSync(path, text)
  expect(readFileSync(path, 'utf8')).toBe(text)
}

/** Runs a module in Node, as a server would. */
async function inNode(code, ...flags) {
  const { stdout, stderr } = await exec(process.execPath, [...flags, '--input-type=module', '-e', code])
  expect(stdout, stderr).not.toBe('')
  return JSON.parse(stdout)
}
const exportsOf = (names, ...flags) =>
  inNode(
    `console.log(JSON.stringify(await Promise.all(${JSON.stringify(names)}.map(async (name) => Object.keys(await import(name))))))`,
    ...flags,
  )

test('the exports, verbs, overlays and flags are those that are listed, and each entry point imports on a server', async ({
  page,
}, info) => {
  const hud = new HudPage(page)
  await hud.open('/test/games/?raw')
  const verbs = (await hud.run('help')).data
  const values = await exportsOf(MODULES)
  const types = (name) =>
    [...readFileSync(ENTRIES[`.${name.slice(7)}`].types, 'utf8').matchAll(/type \{([^}]*)\}|type (\w+)/g)].flatMap(
      ([, list, one]) => (list ?? one).match(/[^,]*\w/g).map((word) => `type ${word.trim().split(' ').at(-1)}`),
    )
  const flagsIn = (pattern) => [...readFileSync('console/flags.ts', 'utf8').matchAll(pattern)].map(([, name]) => name)
  const bare = [...new Set(flagsIn(/key === '(\w+)'/g))]
  const prefixed = [...bare, ...flagsIn(/prefixed\.has\('(\w+)'\)/g)].map((name) => `hud.${name}`)
  const flags = [...bare, ...prefixed].map((name) => `?${name}`)
  const help = async (name) => (await command([name, '--help'])).stdout.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm)
  const sections = [
    ...MODULES.map((name, i) => [name, [...values[i], ...types(name)]]),
    ['hud', await page.evaluate(() => Object.keys(wirehud))],
    ['verbs', verbs.map(({ usage }) => usage)],
    ['overlays', (await hud.run('overlays')).data.map(({ name }) => name)],
    ['URL flags', flags],
    ...(await Promise.all(
      ['shot', 'profile', 'simulate', 'replay', 'room', 'mcp'].map(async (name) => [
        `wirehud ${name}`,
        await help(name),
      ]),
    )),
  ]
  await expectFile(
    'test/package/public.txt',
    sections.map(([title, lines]) => `# ${title}\n${[...lines.toSorted(), ''].join('\n')}`).join('\n'),
    info,
  )

  const rows = verbs.map(
    ({ usage, help: text }) => `| \`${usage.replaceAll('|', '\\|')}\` | ${text.replace(/[*<|]/g, '\\$&')} |`,
  )
  const table = `# Verbs\n\nThe built-in verbs, as \`help\` lists them. \`npm run goldens\` writes this page from the registry.\n\n| Verb | Does |\n| - | - |\n${rows.join('\n')}\n`
  await expectFile(
    'docs/verbs.md',
    await format(table, { ...(await resolveConfig('docs/verbs.md')), parser: 'markdown' }),
    info,
  )
})

/** What a page has to load before `attach` and `draw` run, as minified text. */
async function firstLoad(conditions) {
  const pair = {
    name: 'pair',
    resolveId: (id) => (id.endsWith('pair.js') ? resolve('pair.js') : null),
    load: (id) =>
      id.endsWith('pair.js') ? "import { attach, draw } from 'wirehud'; window.pair = [attach, draw]" : null,
  }
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [pair],
    resolve: { conditions },
    build: { write: false, modulePreload: false, rolldownOptions: { input: 'pair.js', external: ['three'] } },
  })
  const needed = new Set([output[0]])
  for (const { imports } of needed) for (const chunk of output) if (imports.includes(chunk.fileName)) needed.add(chunk)
  return [...needed].map(({ code }) => code)
}

// webpack warns of an optional package that is missing, and its dev server shows that warning over the whole game.
test('wirehud and wirehud/auto import only packages that every game has, also on demand', async () => {
  const imported = new Set()
  const external = (id) => /^[\w@]/.test(id) && Boolean(imported.add(/^(@[^/]+\/)?[^/]+/.exec(id)[0]))
  const input = ['.', './auto'].map((entry) => resolve(ENTRIES[entry].default))
  const rolldownOptions = { input, external, preserveEntrySignatures: 'strict' }
  await build({ configFile: false, logLevel: 'error', build: { write: false, minify: false, rolldownOptions } })
  expect([...imported].filter((name) => !dependencies[name])).toEqual(['three'])
})

const gzippedSize = (chunks) => chunks.reduce((sum, code) => sum + gzipSync(code).length, 0)

test('attach and draw are under 115 kB gzipped, and under 5 kB when off, where a game still runs', async () => {
  const size = gzippedSize(await firstLoad([]))
  const off = gzippedSize(await firstLoad(['wirehud-off']))
  console.log(`attach and draw: ${size} bytes gzipped, and ${off} when off`)
  expect(size).toBeLessThan(115_000)
  expect(size).toBeGreaterThan(50_000)
  expect(off).toBeLessThan(5000)

  const browser = ['wirehud', 'wirehud/react', 'wirehud/auto']
  expect(await exportsOf(browser, '--conditions=wirehud-off')).toEqual(await exportsOf(browser))
  const game = `
    import { attach, draw, registerPhysics, registerVerb } from 'wirehud'
    const hud = await attach({}, { tickRate: 10 })
    const seen = []
    draw.pen({ width: 2 }).pen({}).box()
    for (const undo of [registerVerb({}), hud.panel('a', () => seen.push('panel')), hud.physics({}), registerPhysics({})]) undo()
    hud.clock.onTick((dt, tick) => seen.push(tick))
    hud.clock.scheduler.scheduleEvery(0.2, () => seen.push('timer'))
    for (let i = 0; i < 9; i++) hud.clock.advance(0.05)
    const gravity = hud.variable({ name: 'gravity', type: 'number', default: 9, onChange: (value) => seen.push(value) })
    gravity.value += 1
    const { reset } = gravity
    reset()
    await hud.ready
    console.log(JSON.stringify([...seen, hud.scope('s', () => 'work'), hud.wantsKeyboard, (await hud.run('help')).ok]))`
  expect(await inNode(game, '--conditions=wirehud-off')).toEqual([
    0,
    'timer',
    1,
    2,
    'timer',
    3,
    10,
    9,
    'work',
    false,
    false,
  ])
})
