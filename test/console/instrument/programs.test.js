// Any program has the same effects in the same order: plain, unarmed, recording, and armed part of the way.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { arm, load, recorder, reset } from './modules.js'
import { programs, surroundings } from './programs.js'

const RUNS = Number(process.env.WIREHUD_PROGRAMS ?? 60)

async function effectsOf(program, { plain, onLog }) {
  globalThis.surroundings = surroundings(onLog)
  const { effects, log } = globalThis.surroundings
  // It logs once in each of the first microtasks, so that one more or fewer in the program shows.
  const ticks = 'let tick = Promise.resolve(); for (let i = 0; i < 20; i++) tick = tick.then(() => log(`tick ${i}`))'
  await load(`const { log, fuel, sometimesThrow, items, use } = surroundings\n${ticks}\n${program}`, { plain })
  await new Promise(setImmediate)
  log('end')
  return effects
}

function checkOrder({ statements }) {
  const earlier = new Set([null])
  for (const statement of statements) {
    if (!earlier.has(statement.caller)) throw new Error(`the caller of line ${statement.site.line} is not before it`)
    earlier.add(statement)
  }
}

test('generated programs', { timeout: 600 * RUNS }, async () => {
  let recorded = 0
  const property = fc.asyncProperty(programs, async (program) => {
    reset()
    const plain = await effectsOf(program, { plain: true })
    expect(await effectsOf(program, {})).toEqual(plain)

    arm({ next: true, errors: true })
    expect(await effectsOf(program, {})).toEqual(plain)
    const recording = recorder.finish()
    checkOrder(recording)
    recorded += recording.statements.length

    const recordings = []
    const onLog = (count) => {
      const { sites } = recorder.scripts.get('game.mjs')
      if (count % 5 === 0) recordings.push(recorder.finish())
      const traps = sites.map((site, i) => [site, () => (i + count) % 7 === 0])
      arm(count % 5 < 2 ? {} : { sites: traps.filter((_, i) => i % 3 === 0), errors: true })
    }
    expect(await effectsOf(program, { onLog })).toEqual(plain)
    recordings.filter(Boolean).forEach(checkOrder)
  })
  await fc.assert(property, { numRuns: RUNS })
  expect(recorded / RUNS).toBeGreaterThan(60)
})
