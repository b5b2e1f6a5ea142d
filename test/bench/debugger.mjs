// The line debugger's rows of `npm run bench`: one game on two dev servers, with and without `debug`.
import { readFileSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { launchOptions } from '../../dist/console/remote/driver/browser.js'
import { startProject } from '../vite/project.js'
import { median } from './timing.mjs'

/** Each page is compiled in its own way, so there are several. */
const PAGES = 3
const WARM_ROUNDS = 8
const ROUNDS = 15
const TICKS = 600
const COUNT = 1_000_000

const files = {
  'index.html': '<script type="module" src="/game.js"></script>',
  'game.js': readFileSync('test/bench/debugger-game.js', 'utf8'),
}
const projects = await Promise.all(
  [false, true].map((debug) => startProject({ samples: ['coins'], files, options: { debug, storage: false } })),
)

/** Each runs in the page, and gives milliseconds. */
const WORK = {
  async ticks({ TICKS }) {
    const mounted = await game.mount()
    const start = performance.now()
    for (let i = 0; i < TICKS; i++) mounted.clock.step()
    const ms = performance.now() - start
    await mounted.unmount()
    return ms / TICKS
  },
  numericLoop({ COUNT }) {
    const start = performance.now()
    game.numericLoop(COUNT)
    return performance.now() - start
  },
  tinyCalls({ COUNT }) {
    const start = performance.now()
    game.tinyCalls(COUNT)
    return performance.now() - start
  },
}

const breakAt = (text, condition) => ({ line: projects[1].lineOf('coins/rules.ts', text), condition })
const STATES = {
  'nothing armed': null,
  'a breakpoint in a function that does not run': breakAt('export function nextRound'),
  'a false condition in a system': breakAt('round.secondsLeft = Math.max', 'dt < 0'),
  'after disarming': null,
}

function setBreakpoint(breakpoint) {
  const lineDebugger = globalThis[Symbol.for('wirehud.plugin')].debugger
  if (lineDebugger.holding) throw new Error('the game stopped')
  lineDebugger.clearBreakpoints()
  if (breakpoint) lineDebugger.setBreakpoint('coins/rules.ts', breakpoint.line, breakpoint)
}

/** Runs in the page. Gives the milliseconds that recording adds to each statement. */
async function recordedStatement() {
  const lineDebugger = globalThis[Symbol.for('wirehud.plugin')].debugger
  const times = []
  for (const recording of [false, true]) {
    const mounted = await game.mount()
    if (recording) lineDebugger.breakNext()
    const start = performance.now()
    for (let i = 0; i < 100; i++) mounted.clock.step()
    times.push(performance.now() - start)
    await lineDebugger.settled()
    await mounted.unmount()
  }
  const { length } = lineDebugger.stop
  if (length > 4000) throw new Error('the recording is near its limit, and may have left statements out')
  lineDebugger.leave()
  return (times[1] - times[0]) / length
}

const browser = await chromium.launch(launchOptions())
const times = {}
const statementTimes = []
try {
  for (let n = 0; n < PAGES; n++) {
    const pages = []
    for (const { url } of projects) {
      pages.push(await browser.newPage())
      await pages.at(-1).goto(url)
      await pages.at(-1).waitForFunction(() => window.game)
    }
    for (const [state, breakpoint] of Object.entries(STATES)) {
      await pages[1].evaluate(setBreakpoint, breakpoint)
      for (const [name, work] of Object.entries(WORK)) {
        if (breakpoint?.condition && name !== 'ticks') continue
        times[state] ??= {}
        times[state][name] ??= [[], []]
        // The two take turns, so that a busy spell of the machine falls on both.
        for (let round = -WARM_ROUNDS; round < ROUNDS; round++) {
          for (const [side, page] of pages.entries()) {
            const ms = await page.evaluate(work, { TICKS, COUNT })
            if (round >= 0) times[state][name][side].push(ms)
          }
        }
      }
    }
    for (let round = 0; round < ROUNDS; round++) statementTimes.push(await pages[1].evaluate(recordedStatement))
    for (const page of pages) await page.close()
  }
} finally {
  await browser.close()
  for (const project of projects) await project.close()
}

function ratio(sides) {
  if (!sides) return ''
  const [plain, debug] = sides.map(median)
  return `${debug.toPrecision(3)} / ${plain.toPrecision(3)} = ${(debug / plain).toFixed(2)}×`
}
const row = ({ ticks, numericLoop, tinyCalls }) => ({
  'a tick of the coin game': ratio(ticks),
  'a numeric loop': ratio(numericLoop),
  'tiny calls': ratio(tinyCalls),
})
console.log('The line debugger: median ms, as with debug / without. The goal for a tick with nothing armed is 1.1×')
console.table(Object.fromEntries(Object.entries(times).map(([state, works]) => [state, row(works)])))
console.log(`A recorded statement of the coin game: ${(1000 * median(statementTimes)).toFixed(1)} µs`)
