import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Transform, Velocity } from 'wirehud/engine'
import { checkReader, packChecks } from '../../../engine/game-subject/replay-checks.ts'
import { Meadow } from '../../../samples/coins/meadow.tsx'
import { mount, named, outline, Score, scoring, start, startScoring, store } from '../games.js'

const play = (keys, ticks) => (store().holdKeys(...keys), store().step(ticks / 60))

/** The game of the stored fixture. It must stay as it is. */
const counter = (off = () => 0) => ({
  scene: (world) => (world.spawn(Score), world.spawn(Transform, Velocity({ x: 1 }))),
  systems: [
    scoring,
    (world, { input, tick }) => world.queryFirst(Velocity).set(Velocity, { z: input.move.z + off(tick) }),
  ],
})

test('keys, edits, walks and a closed modal play again in a fresh game, and saving changes nothing', async () => {
  await mount(Meadow, { seed: 5 })
  store().setEditing(true)
  play(['d', 'w'], 40)
  store().setProp({ id: named('Coin')[3].id, name: 'spin.speed', value: 9 })
  store().addBehaviour(named('Crate')[0].id, 'spin')
  store().deleteEntity('Chaser')
  await store().walkTo({ destination: 'hilltop' })
  store().setProp({ id: 'Hero', name: 'health.current', value: 0 })
  play([], 5)
  store().closeModal()
  play(['a'], 30)
  store().setProp({ id: named('Coin')[0].id, name: 'bob.height', value: 1 })
  const before = [store().dump(), outline(), store().recordedFrames, store().copyAsProp(named('Coin')[0].id)]
  const file = store().saveReplay()
  expect([store().dump(), outline(), store().recordedFrames, store().copyAsProp(named('Coin')[0].id)]).toEqual(before)
  await store().rewind(20)
  expect(file.length).toBeLessThan(20_000)

  await mount(Meadow, { seed: 1 })
  play(['s'], 10)
  expect(store().playReplay(file)).toMatchObject({ ok: true, tick: before[0].tick, hash: before[0].hash })
  expect(store().dump()).toEqual(before[0])
})

test('a game that has changed is caught at the first tick and field, and one that does not repeat cannot be saved', async () => {
  await start(counter())
  play(['w'], 100)
  const file = store().saveReplay()
  await start(counter((tick) => (tick >= 76 ? 1e-9 : 0)))
  expect(store().playReplay(file)).toMatchObject({
    ok: false,
    tick: 77,
    fields: ['velocity.z'],
    text: 'the replay first differs at tick 77: velocity.z',
  })

  await start(counter(Math.random))
  play([], 10)
  const dump = store().dump()
  expect(() => store().saveReplay()).toThrow(/does not repeat.*transform.z of #2/)
  expect(store().dump()).toEqual(dump)
})

test('a replay is cut down to the inputs that its failure needs', async () => {
  const combo = (world, { input }) =>
    world
      .query(Score)
      .updateEach(([score]) => (score.points += Number(input.pressed(['KeyQ', 'KeyX', ''][score.points]))))
  await startScoring({ systems: [combo] })
  for (const key of 'abcxdqefgqhijxklmn') play([key], 7)
  const [file, dump] = [store().saveReplay(), store().dump()]
  const small = store().minimizeReplay(file, 'score.points == 2')
  expect(JSON.parse(small).events.map(({ keys }) => keys)).toEqual([['KeyQ'], ['KeyX']])
  expect(store().dump()).toEqual(dump)
  expect([store().playReplay(small).ok, store().evaluate('score.points'), store().dump().tick]).toEqual([true, 2, 92])
  expect(() => store().minimizeReplay(file, 'score.points == 3')).toThrow('never holds')
})

test('a version 1 file plays, also as an editor saves it, and a bad file leaves the game alone', async () => {
  const file = readFileSync(new URL('./replay-v1.json', import.meta.url), 'utf8')
  await start(counter())
  for (const text of [file, `\ufeff${JSON.stringify(JSON.parse(file), null, 2).replaceAll('\n', '\r\n')}`])
    expect(store().playReplay(text)).toMatchObject({ ok: true, tick: 90 })
  const dump = store().dump()
  const changed = (fields) => JSON.stringify({ ...JSON.parse(file), ...fields })
  for (const [text, message] of [
    [file.slice(0, 300), 'cut short'],
    ['{"name":"package"}', 'no wirehud replay'],
    ['null', 'no wirehud replay'],
    ['\x89PNG', 'no wirehud replay'],
    [changed({ version: 3 }), 'a recording of a page, and not of a game on the engine. Play it with "wirehud replay'],
    [changed({ version: 4 }), 'has version 4, and this wirehud reads up to 3'],
    [changed({ scene: 'Other' }), 'of the scene "Other"'],
    [changed({ tickRate: 30 }), '30 ticks a second'],
    [changed({ ticks: 1e9 }), '"ticks" cannot be read'],
    [changed({ events: [{ tick: 1 }] }), '"events" cannot be read'],
    [changed({ events: [null] }), '"events" cannot be read'],
    [changed({ fields: { entities: 'AB(3)' } }), '"fields" cannot be read'],
  ])
    expect(() => store().playReplay(text)).toThrow(message)
  expect(store().dump()).toEqual(dump)
})

test('packed checks read back as they were', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.nat(2), fc.nat(4095)), { minLength: 1 }), (checks) => {
      const next = checkReader(packChecks(checks), checks.length)
      expect(checks.map(() => next())).toEqual(checks)
      expect(checkReader(packChecks(checks), checks.length + 1)).toBeNull()
    }),
  )
})
