import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { expect } from '@playwright/test'
import { parse } from '../../dist/console/parser.js'
import { installedChannel } from '../../dist/console/remote/driver/browser.js'
import { BIN, descendants, examplesIn, living, test, wirehud } from './command.js'

/** `shot` gives a page a minute by default, which a busy machine can use up. */
const PATIENT = ['--timeout', '300']

test("the docs' commands run, and a replay from Chromium reaches the same hashes in Node @long", async ({
  baseURL,
}, info) => {
  mkdirSync(info.outputDir, { recursive: true })
  const lines = examplesIn('docs/command.md', 'sh')
    .join('')
    .split('\n')
    .filter((line) => /^npx wirehud (shot|simulate|replay)/.test(line))
  expect(lines.length).toBeGreaterThan(3)
  const played = await wirehud([
    'shot',
    `${baseURL}/samples/coins/`,
    '--golden',
    '--size',
    '160x120',
    '--out',
    info.outputPath('view.png'),
    '--view',
    'gate',
    '--json',
    '--run',
    'keys d Space; step 50; keys; walk round; dismiss; keys s; step 99; keys a; step 9',
    '--run',
    'replay save',
    ...PATIENT,
  ])
  expect(played.code, played.stderr).toBe(0)
  writeFileSync(info.outputPath('bug.json'), JSON.parse(played.stdout).replies[1].data.replay)

  const outputs = []
  for (const line of lines) {
    const words = parse(line)
      .statements[0].slice(2)
      .map(({ text }) => text)
    const args = words.map((word) =>
      /\.(png|json)$/.test(word)
        ? info.outputPath(word)
        : word.replace('http://localhost:5173', `${baseURL}/test/games/?raw`),
    )
    if (args[0] === 'shot') args.push(...PATIENT)
    const { code, stdout, stderr } = await wirehud(args)
    expect(code, `${line}\n${stderr}`).toBe(0)
    outputs.push(stdout)
  }
  expect(outputs).toEqual([
    expect.stringMatching(/a\.png, 320×240\n$/),
    expect.stringMatching(/sheet\.png, 664×544\n$/),
    expect.stringMatching(/"wallet":\{"coins":1\}[^]*\nhash [0-9a-f]{16}\n$/),
    expect.stringMatching(/^all [\d,]{4,} ticks match/),
    expect.stringMatching(/bug\.min\.json: 1 of \d inputs/),
  ])
})

test('an unchanged game gives the same bytes twice, and other bytes a frame later', async ({ baseURL }, info) => {
  const shots = []
  for (const step of ['7', '7', '8']) {
    const out = info.outputPath(`${shots.length}.png`)
    await wirehud([
      'shot',
      `${baseURL}/test/games/?raw`,
      '--step',
      step,
      '--golden',
      '--overlays',
      'none',
      '--out',
      out,
      ...PATIENT,
    ])
    shots.push(readFileSync(out))
  }
  expect([shots[0].equals(shots[1]), shots[0].equals(shots[2])]).toEqual([true, false])
})

test('what is missing or wrong gets one line and an exit code @long', async ({ baseURL }, info) => {
  const closed = createServer().listen(0, '127.0.0.1')
  await once(closed, 'listening')
  const nowhere = `127.0.0.1:${closed.address().port}`
  closed.close()
  mkdirSync(info.outputDir, { recursive: true })
  const scene = info.outputPath('scene.js')
  writeFileSync(
    scene,
    "export const scene = () => console.log('noise')\nexport const systems = { aim() { throw new Error('no target') } }",
  )
  writeFileSync(info.outputPath('cut.json'), '{"format":"wirehud-replay","ver')
  // No setting hides an installed Chrome or Edge, so there the browser starts.
  const noBrowser = installedChannel() ? /nothing answers at/ : /no Chromium was found. Run/
  for (const [args, code, message, env] of [
    [['shot', nowhere], 1, /nothing answers at .* Start the game's server/],
    [['shot', nowhere], 1, noBrowser, { PATH: '', PLAYWRIGHT_BROWSERS_PATH: info.outputDir }],
    [['shot', `${baseURL}/test/games/?broken`], 1, /the page threw: the level is missing/],
    [['shot', 'game.html'], 2, /no http or https address/],
    [['shot', nowhere, '--step', '1e9'], 2, /--step.*up to 100,000/],
    [['simulate', '--scene', 'Meadow'], 2, /needs --seconds or --until/],
    [['simulate', '--scene', 'Desert', '--seconds', '1'], 1, /there is no scene "Desert"/],
    [['replay', info.outputPath('cut.json')], 1, /cut short/],
  ]) {
    const result = await wirehud(args, {
      env: {
        ...process.env,
        WIREHUD_CHROMIUM: env ? '' : (process.env.WIREHUD_CHROMIUM ?? ''),
        FORCE_COLOR: undefined,
        ...Object(env),
      },
    })
    expect([result.code, result.stdout, result.stderr.trim().split('\n')]).toEqual([
      code,
      '',
      [expect.stringMatching(message)],
    ])
  }
  const { code, stdout } = await wirehud([
    'simulate',
    '--scene',
    scene,
    '--until',
    'tick < 0',
    '--seconds',
    '0.5',
    '--json',
  ])
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { ok: false, held: false, tick: 30, errors: ['system "aim" threw: no target'] },
  ])
})

test('Ctrl+C leaves no browser running', async ({ baseURL }) => {
  const child = spawn(process.execPath, [BIN, 'shot', `${baseURL}/test/games/?idle`, ...PATIENT])
  await expect
    .poll(async () => (await descendants(child.pid)).some(({ args }) => args.includes('--type=renderer')))
    .toBe(true)
  const browser = await descendants(child.pid)
  const exit = once(child, 'exit')
  child.kill('SIGINT')
  expect((await exit)[0]).toBe(130)
  await expect.poll(() => living(browser)).toEqual([])
})

test('a game on WebGPU gives the same bytes twice, and other bytes a frame later @long', async ({ baseURL }, info) => {
  const shots = []
  for (const step of ['3', '3', '4']) {
    const out = info.outputPath(`${shots.length}.png`)
    const picture = ['--size', '320x200', '--golden', '--overlays', 'none', '--out', out]
    await wirehud(['shot', `${baseURL}/samples/fountain/`, '--step', step, ...picture, ...PATIENT])
    shots.push(readFileSync(out))
  }
  expect([shots[0].equals(shots[1]), shots[0].equals(shots[2])]).toEqual([true, false])
})
