// `npm run bench` runs the rows that are marked `headline`. `npm run bench <word>` runs those whose title has the word,
// and `npm run bench -- --full` runs them all.
import { spawnSync } from 'node:child_process'
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { createServer } from 'vite'
import { launchOptions } from '../../dist/console/remote/driver/browser.js'
import { DRAWING_ROWS, measureDrawing } from './run-drawing.mjs'
import { EDITOR_ROWS, measureEditor } from './run-editor.mjs'
import { measureFirstPaint } from './run-first-paint.mjs'
import { measureInput } from './run-input.mjs'
import { listLargeRows, measureLarge } from './run-large.mjs'
import { measureLogLinks } from './run-log.mjs'
import { LOOK_BACK_ROWS, measureLookBack } from './run-look-back.mjs'
import { LOOP_ROWS, measureLoops } from './run-loops.mjs'
import { measureMemory } from './run-memory.mjs'
import { measureRecording } from './run-record.mjs'
import { measureReplayFile } from './run-replay-file.mjs'

const { values, positionals } = parseArgs({ options: { full: { type: 'boolean' } }, allowPositionals: true })
const word = positionals.join(' ')
// Without `--` before it, npm takes the flag itself and passes it on in the environment.
const quick = !word && !values.full && !process.env.npm_config_full
const pick = (rows) => rows.filter(({ title, headline }) => (quick ? headline : title.includes(word)))

/** Each of these runs in a Node process of its own, and prints its own tables. */
const SCRIPTS = [
  { title: 'engine', args: ['--expose-gc', 'test/bench/engine.mjs'] },
  { title: 'tree growth', args: ['test/bench/tree-growth.mjs'] },
  { title: 'room bytes', args: ['test/bench/room-bytes.mjs'] },
  { title: 'debugger', args: ['test/bench/debugger.mjs'] },
  { title: 'room clients', args: ['test/bench/room.mjs'] },
]

/** Each suite makes one table. `page` is relative to this folder, and `rows` is a list or a function that finds it. */
const SUITES = [
  {
    heading: 'Drawing: median main-thread ms a frame, as peer / wirehud',
    rows: DRAWING_ROWS,
    measure: measureDrawing,
  },
  {
    heading: 'From attach to the first painted panel: median main-thread ms',
    rows: [{ title: 'first paint', headline: true }],
    page: 'first-paint.html',
    measure: measureFirstPaint,
  },
  { heading: 'Garbage and memory', rows: [{ title: 'memory' }], measure: measureMemory },
  { heading: 'Links in the log', rows: [{ title: 'log lines' }], measure: (browser) => measureLogLinks(browser) },
  { heading: 'Replay files', page: 'replay-check.html', rows: [{ title: 'replays' }], measure: measureReplayFile },
  {
    heading: 'Recording input',
    page: '../browser/page-input.html',
    rows: [{ title: 'replays' }],
    measure: measureInput,
  },
  { heading: 'Recording a game', page: '../replay/', rows: [{ title: 'replays' }], measure: measureRecording },
  { heading: 'Looking back', page: 'look-back.html', rows: LOOK_BACK_ROWS, measure: measureLookBack },
  {
    heading: 'Panels: main-thread CPU ms a frame, over the same game with no tool',
    page: 'loops.html',
    rows: LOOP_ROWS,
    measure: (browser, url, rows) => measureLoops(browser, url, rows, quick),
  },
  {
    heading: 'Editor: main-thread CPU time from an event to its paint',
    rows: EDITOR_ROWS,
    measure: (browser, _url, rows) => measureEditor(browser, rows),
  },
  {
    heading: 'Large scenes: main-thread CPU ms a frame, and the longest gaps between frames',
    page: 'large.html',
    rows: listLargeRows,
    measure: measureLarge,
  },
]

/** Returns how many tables it printed. */
async function runSuites() {
  const server = await createServer({ server: { host: '127.0.0.1', hmr: false }, logLevel: 'error' })
  const browser = await chromium.launch(launchOptions(process.env.WIREHUD_GPU ? ['--enable-gpu'] : undefined))
  let tables = 0
  try {
    await server.listen()
    console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`)
    for (const { heading, page = '', rows, measure } of SUITES) {
      const url = `${server.resolvedUrls.local[0]}test/bench/${page}`
      const picked = pick(Array.isArray(rows) ? rows : await rows(browser, url))
      if (picked.length === 0) continue
      console.log(heading)
      console.table(await measure(browser, url, picked))
      tables++
    }
  } finally {
    await browser.close()
    await server.close()
  }
  return tables
}

const scripts = pick(SCRIPTS)
for (const { args } of scripts) {
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1
}
// A script's whole title picks that script alone.
const tables = scripts.some(({ title }) => title === word) ? 0 : await runSuites()
if (scripts.length + tables === 0) {
  console.error(`No row has "${word}" in its title. docs/performance.md gives the word for each table.`)
  process.exitCode = 1
}
if (quick) console.log('These are the headline rows. For all rows: npm run bench -- --full')
