import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import react from '@vitejs/plugin-react'
import { open, run, test } from './project.js'

test.use({ viewport: { width: 900, height: 600 } })

/** The types and comments are gone from the code that runs, so its lines are not these. */
const RULES = `import * as THREE from 'three'

interface Enemy {
  name: string
  hp: number
}

type Tally = {
  [name: string]: number
}

export function greet(enemy: Enemy): void {
  console.log('hello', enemy.name)
}

export function paint(): void {
  new THREE.MeshBasicMaterial({ colour: 1 } as never)
}

export function hurt(enemy: Enemy): Tally {
  throw new RangeError(enemy.name + ' is gone')
}

export async function load(): Promise<void> {
  await null
  throw new Error('no level')
}

export function flood(): void {
  for (let i = 0; i < 1000; i++) console.info('enemy', i)
}

export function think(): void {
  const end = performance.timeOrigin + new Event('now').timeStamp + 150
  while (performance.timeOrigin + new Event('now').timeStamp < end);
}

export function save(): void {
  think()
}

Object.assign(window, { rules: { greet, paint, hurt, load, flood, think, save } })
import.meta.hot?.accept()
`
const MAIN = `import * as THREE from 'three'
import './rules.ts'

declare const rules: {
  [name: string]: (...args: unknown[]) => void
}

const renderer = new THREE.WebGLRenderer()
const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera()
const jobs: (() => void)[] = []
renderer.setSize(innerWidth, innerHeight)
document.body.append(renderer.domElement)
console.log('starting')
renderer.setAnimationLoop(() => {
  renderer.render(scene, camera)
  jobs.shift()?.()
})

function fight(): void {
  rules.hurt({ name: 'orc' })
}

function report(): void {
  try {
    fight()
  } catch (error) {
    console.warn('caught', error)
  }
}

Object.assign(window, { jobs, fight, report, later: (job: () => void) => setTimeout(job) })
`
const files = {
  'index.html':
    '<link rel="icon" href="data:,"><body style="margin: 0"><script type="module" src="/src/main.ts"></script>',
  'src/main.ts': MAIN,
  'src/rules.ts': RULES,
}

const placeText = (place) => place && `${place.file}:${place.line}`
const read = (page, panel) => page.evaluate((name) => window.wirehud.read(name).join('\n'), panel)
const placesIn = (game) => (file, text) => `${file}:${game.lineOf(file, text)}`

/** The place of each line of the log, by its text. */
async function logged(page) {
  const { data } = await run(page, 'log')
  return Object.fromEntries(data.map(({ text, place }) => [text, placeText(place)]))
}

/** The editor's title has the file, and the caret's line and column. */
const expectEditorAt = (page, place) =>
  expect
    .poll(async () =>
      /(\S+) \D*(\d+)/
        .exec((await read(page, 'editor')).slice('editor'.length))
        ?.slice(1)
        .join(':'),
    )
    .toBe(place)

/** Moves the pointer to the last link of the log panel, which is in the bottom right corner. */
async function hoverLastLink(page) {
  const { width, height } = page.viewportSize()
  await page.mouse.move(width - 40, height - 22)
}

test('log lines and errors link to their lines in the TypeScript, and a click opens the editor @long', async ({
  page,
  project,
}) => {
  const game = await project({ files, options: {} })
  const at = placesIn(game)
  await open(page, game.url)
  const compiled = await (await page.request.get(`${game.url}/src/rules.ts`)).text()
  expect(compiled.split('\n').findIndex((line) => line.includes('hello')) + 1).not.toBe(
    game.lineOf('src/rules.ts', 'hello'),
  )

  await page.evaluate(async () => {
    const heard = (type) => new Promise((resolve) => addEventListener(type, resolve))
    window.rules.paint()
    window.report()
    void window.rules.load()
    await heard('unhandledrejection')
    window.later(window.fight)
    await heard('error')
    window.rules.greet({ name: 'elf' })
  })
  const thrown = at('src/rules.ts', 'throw new RangeError')
  const hello = at('src/rules.ts', 'hello')
  const places = await logged(page)
  expect(places).toMatchObject({
    starting: at('src/main.ts', 'starting'),
    'caught RangeError: orc is gone': thrown,
    'Uncaught RangeError: orc is gone': thrown,
    'Uncaught (in promise) Error: no level': at('src/rules.ts', 'no level'),
    'hello elf': hello,
  })
  expect(places[Object.keys(places).find((text) => text.includes('colour'))]).toBe(at('src/rules.ts', 'colour'))
  const { text } = await run(page, 'log 2')
  expect(text).toContain(`hurt (${thrown})\n    at fight (${at('src/main.ts', 'rules.hurt')})\n`)
  expect(text).toContain(`log ${hello} hello elf`)

  await run(page, 'overlay log')
  await expect.poll(() => read(page, 'log')).toContain(hello)
  await hoverLastLink(page)
  await page.mouse.down()
  await page.mouse.up()
  await expectEditorAt(page, hello)
})

test("a modified click, a link in the console and source open go to the user's own editor @long", async ({
  page,
  project,
}) => {
  const game = await project({ files: { ...files, 'editor.sh': '#!/bin/sh\necho "$@" >> "$0.log"\n' }, options: {} })
  const editor = join(game.root, 'editor.sh')
  const opened = () =>
    existsSync(`${editor}.log`) ? game.read('editor.sh.log').replaceAll(game.root, '').trim().split('\n') : []
  const line = game.lineOf('src/rules.ts', 'hello')
  const openedHello = (count) =>
    expect.poll(() => opened().filter((args) => args.startsWith(`/src/rules.ts ${line} `)).length).toBe(count)
  chmodSync(editor, 0o755)
  process.env.LAUNCH_EDITOR = editor
  try {
    await open(page, game.url)
    await page.evaluate(() => window.rules.greet({ name: 'elf' }))
    await run(page, 'overlay log; log')
    await expect.poll(() => read(page, 'log')).toContain(`src/rules.ts:${line}`)
    await hoverLastLink(page)
    for (const [i, key] of ['Alt', 'Control', 'Meta'].entries()) {
      await page.keyboard.down(key)
      await page.mouse.down()
      await page.mouse.up()
      await page.keyboard.up(key)
      await openedHello(i + 1)
    }

    expect(await run(page, `source open rules:${line}`)).toMatchObject({
      ok: true,
      data: { file: 'src/rules.ts', line },
    })
    await openedHello(4)
    expect(await run(page, 'source open rule.ts:1')).toMatchObject({
      ok: false,
      text: expect.stringContaining('rules.ts'),
    })

    await run(page, `hud.ownEditor on; overlay log off; echo src/rules.ts:${line}`)
    await page.keyboard.press('Backquote')
    // The console asks for the project's files before it makes a link.
    await expect(async () => {
      await page.mouse.click(40, page.viewportSize().height - 36)
      expect(opened().length).toBeGreaterThan(4)
    }).toPass()
    expect(opened()[4]).toMatch(`/src/rules.ts ${line} `)
  } finally {
    delete process.env.LAUNCH_EDITOR
  }
})

for (const debug of [false, true]) {
  test(`links follow their lines through hot updates and a broken edit, with debug ${debug} @long`, async ({
    page,
    project,
  }) => {
    const inline = `${files['index.html']}\n<script type="module">\nconsole.log('inline')\n</script>`
    const banner = { name: 'banner', transformIndexHtml: { order: 'pre', handler: (html) => `<!--\n\n-->\n${html}` } }
    const game = await project({ files: { ...files, 'index.html': inline }, plugins: [banner], options: { debug } })
    const at = placesIn(game)
    const update = async (text) => {
      await page.evaluate(() => Object.assign(window, { old: window.rules }))
      game.write('src/rules.ts', text)
      await page.waitForFunction(() => window.rules !== window.old)
    }
    await open(page, game.url)
    await page.evaluate(() => [window.rules.greet({ name: 'first' }), window.report()])
    expect(await logged(page)).toMatchObject({
      'hello first': at('src/rules.ts', 'hello'),
      inline: at('index.html', 'inline'),
    })

    const moved = `const a = 1\nconst b = 2\n\n${RULES}`.replace("' is gone'", "' has gone'")
    await update(moved)
    await page.evaluate(() => [window.old.greet({ name: 'old' }), window.rules.greet({ name: 'new' })])
    const everyHello = () =>
      Object.fromEntries(['first', 'old', 'new'].map((name) => [`hello ${name}`, at('src/rules.ts', 'hello')]))
    expect(await logged(page)).toMatchObject({ ...everyHello(), 'caught RangeError: orc is gone': null })

    game.write('src/rules.ts', `const (\n\n${moved}`)
    await expect.poll(() => logged(page)).toMatchObject(everyHello())
    await page.evaluate(() => window.rules.greet({ name: 'last' }))
    await run(page, 'log filter hello; overlay log; log')
    await expect.poll(() => read(page, 'log')).toContain(at('src/rules.ts', 'hello'))
    await hoverLastLink(page)
    await page.mouse.down()
    await page.mouse.up()
    await expectEditorAt(page, at('src/rules.ts', 'hello'))
    await run(page, 'log filter')

    await update(`\n\n\n\n\n${moved}`)
    expect(await logged(page)).toMatchObject(everyHello())

    await page.evaluate(() => window.rules.flood())
    const { data } = await run(page, 'log')
    expect(data.map(({ source }) => source)).toContain('(flood)')
    expect(new Set(data.map(({ place }) => placeText(place)))).toEqual(new Set([at('src/rules.ts', 'console.info')]))
  })

  test(`hitches and the break on an error link to their scripts, with debug ${debug} @long`, async ({
    page,
    project,
  }) => {
    const game = await project({ files, options: { debug } })
    const at = placesIn(game)
    const scriptsOf = async (name) => {
      const { data } = await run(page, 'hitches')
      return data.flatMap(({ id, scripts }) =>
        scripts.filter((script) => script.ms > 140 && name.test(script.function)).map((script) => ({ id, ...script })),
      )
    }
    const scriptOf = async (name) => {
      await expect.poll(() => scriptsOf(name)).not.toEqual([])
      return (await scriptsOf(name)).at(-1)
    }
    await open(page, game.url)
    await run(page, 'hitches')

    await page.evaluate(() => window.later(window.rules.think))
    const timer = await scriptOf(/^think$/)
    expect(placeText(timer.place)).toBe(at('src/rules.ts', 'function think'))
    expect((await run(page, `hitch ${timer.id}`)).text).toContain(`think (${placeText(timer.place)}, timer)`)
    await expect.poll(() => read(page, 'flame')).toContain(`think (timer) ${placeText(timer.place)}`)

    await page.evaluate(() => addEventListener('keydown', window.rules.save))
    await page.keyboard.press('KeyS')
    expect(placeText((await scriptOf(/^save$/)).place)).toBe(at('src/rules.ts', 'function save'))

    await page.evaluate(() => window.jobs.push(window.rules.think, window.rules.think))
    await expect
      .poll(async () => (await run(page, 'hitches')).text)
      .toContain(`scheduled at ${at('src/main.ts', 'setAnimationLoop')}`)

    if (debug) return
    await run(page, 'break errors on')
    await page.evaluate(() => window.jobs.push(window.fight))
    const thrown = at('src/rules.ts', 'throw new RangeError')
    await expect
      .poll(() => read(page, 'breaks'))
      .toContain(`hurt ${thrown}\nat fight ${at('src/main.ts', 'rules.hurt')}`)
    expect((await run(page, 'breaks')).text).toContain(`hurt (${thrown})`)
  })

  test(`behaviours and systems link to where they are written, with debug ${debug} @long`, async ({
    page,
    project,
  }) => {
    const game = await project({ samples: ['coins'], plugins: [react()], options: { debug } })
    const at = placesIn(game)
    const glow = `import { trait } from 'koota'
import { registerBehaviour, useBehaviour } from 'wirehud/game'
const glow = { trait: trait({ power: 1 }), description: 'Shines' }
registerBehaviour('glow', glow)
function Glow() {
  useBehaviour(glow, {})
  return null
}
`
    game.write('coins/actors.tsx', glow + game.read('coins/actors.tsx').replace('<Pickup />', '<Pickup />\n<Glow />'))
    const slow = `const bonus: System = (world, { tick, random }) => {
  for (const end = new Event('now').timeStamp + (window.slowMs ?? 0); new Event('now').timeStamp < end; ) window.slowMs = 0`
    game.write('coins/rules.ts', game.read('coins/rules.ts').replace(/const bonus.*/, slow))
    await open(page, `${game.url}/coins/`)
    await expect.poll(async () => (await run(page, 'describe Referee')).ok).toBe(true)

    const referee = await run(page, 'describe Referee')
    expect(placeText(referee.data.systemPlaces.referee)).toBe(at('coins/rules.ts', 'const referee'))
    expect(referee.text).toContain(`referee (${at('coins/rules.ts', 'const referee')})`)

    const coin = await page.evaluate(async () => (await window.wirehud.run('tree')).text.match(/Coin #(\d+)/)[1])
    const { data, text } = await run(page, `describe ${coin}`)
    const places = Object.fromEntries(
      data.behaviours.map(({ name, place, usedAt }) => [name, [placeText(place), placeText(usedAt)]]),
    )
    expect(places).toMatchObject({
      Spin: [null, at('coins/actors.tsx', '<Spin speed={3}')],
      Glow: [at('coins/actors.tsx', "registerBehaviour('glow'"), at('coins/actors.tsx', '<Glow')],
    })
    expect(data.systemPlaces.spin).toBeNull()
    expect(text).toContain(`written at ${places.Glow[0]}  used at ${places.Glow[1]}`)
    await run(page, `select ${coin}; overlay inspector on`)
    await expect
      .poll(() => read(page, 'inspector'))
      .toContain(`written at ${places.Glow[0]}\nused at ${places.Glow[1]}`)

    await page.evaluate(() => Object.assign(window, { slowMs: 1500 }))
    await expect
      .poll(async () => (await run(page, 'hitches')).text)
      .toContain(`bonus (${at('coins/rules.ts', 'const bonus')})`)
  })
}
