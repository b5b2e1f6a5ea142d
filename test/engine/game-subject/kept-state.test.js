import { expect, test, vi } from 'vitest'
import { Body, Transform } from 'wirehud/engine'
import { subject } from '../../../engine/devtools/current.ts'
import { nextTask } from '../../../engine/time/real-time.ts'
import { StatementWorlds } from '../../../overlay-gl/features/debugger/host-worlds.ts'
import { Score, start, startScoring, store } from '../games.js'

const time = vi.hoisted(() => ({ ms: 0 }))
// Each reading of the clock takes a millisecond, and so does each copy.
vi.mock('../../../engine/base/real-now.ts', () => ({ realNow: () => time.ms++ }))

/** `statement` runs between all that the system does. */
async function playWith(statement) {
  const churn = (world, { random }) => {
    world.query(Score).updateEach(([score], entity) => {
      score.points++
      statement()
      if (score.points > 5) entity.destroy()
      statement()
    })
    world.spawn(Score, Transform({ x: random(), y: 2 }), Body({ shape: 'ball' }))
    statement()
  }
  await start({ scene: (world) => world.spawn(Transform, Body({ kind: 'fixed', width: 9 })), systems: [churn] })
  store().step(1)
  return store().dump().hash
}

test('copies from the middle of a tick stay as they were, and change nothing in the game', async () => {
  const copies = []
  const hash = await playWith(() => copies.push(subject().state.keep()))
  const last = copies.slice(-13).map((copy) => copy.probe('count(score)').read())
  expect(last).toEqual([6, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6])
  expect(copies[0].dump()).toMatchObject({ tick: 0, entities: { 2: { score: { points: 0 } } } })
  expect(copies.at(-1).dump().hash).toBe(hash)
  expect(await playWith(() => {})).toBe(hash)
})

test('copies end when their time is used up, sooner before a hit, and go on in the next task', async () => {
  await startScoring()
  const worlds = new StatementWorlds()
  const kept = (recording) => Array.from({ length: 300 }, () => worlds.keep(recording)).filter(Boolean).length
  expect(kept(false)).toBe(5)
  worlds.renew()
  expect(kept(true)).toBe(251)
  await nextTask()
  await nextTask()
  expect(kept(false)).toBe(5)
})
