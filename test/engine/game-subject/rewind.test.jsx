import fc from 'fast-check'
import { relation, trait } from 'koota'
import { useState } from 'react'
import { Group, Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { attachDevtools, Body, registerTrait, ScheduleOwner, Transform } from 'wirehud/engine'
import { Entity, Pickup, Player } from 'wirehud/game'
import { Meadow } from '../../../samples/coins/meadow.tsx'
import { mount, named, outline, Score, scoring, start, startScoring, store } from '../games.js'

const tick = (count = 1) => store().step(count / 60)

test('the last 600 ticks are kept while editing, the newest being the present, and seek moves nothing', async () => {
  await startScoring()
  expect(() => store().seek(0)).toThrow('Switch edit mode on')
  store().setEditing(true)
  const hashes = [store().dump().hash]
  for (let i = 0; i < 700; i++) hashes.push((tick(), store().dump().hash))
  expect([store().recordedFrames, store().seek(0).tick, store().seek(0).hash, store().seek(599).hash]).toEqual([
    600,
    101,
    hashes[101],
    hashes[700],
  ])
  store().setProp({ id: 1, name: 'points', value: -1 })
  expect(store().seek(599)).toEqual(store().dump())
  expect(store().changes(599).list).toEqual([
    { id: 1, field: 'score.points', before: store().seek(598).entities[1].score.points, after: -1 },
  ])
  for (const frame of [600, -1, 0.5])
    await expect(store().rewind(frame)).rejects.toThrow('the recorded frames are 0 to 599')
  store().setEditing(false)
  expect([store().recordedFrames, store().dump().tick]).toEqual([0, 700])
})

test('in the coin game, the same inputs after a rewind reach the same hashes and the same tree', async () => {
  await mount(Meadow)
  const KEYS = ['w', 'a', 's', 'd', 'Space']
  const action = fc.oneof(
    fc.record({ keys: fc.subarray(KEYS), ticks: fc.integer({ min: 1, max: 50 }) }),
    fc.record({
      destination: fc.constantFrom([0, -4], [5, -2], [-4, 3], [6, 7], [4, -7]),
      ticks: fc.integer({ min: 10, max: 60 }),
    }),
    fc.record({ delete: fc.constantFrom('Coin', 'Crate'), ticks: fc.constant(1) }),
    fc.record({ lose: fc.constant(true), ticks: fc.constant(1) }),
  )
  const perform = async ({ keys = [], ticks, ...step }) => {
    if (store().modal) store().closeModal()
    store().holdKeys(...keys)
    if (step.destination) await store().walkTo({ destination: step.destination, steps: 0 })
    if (named(step.delete)[0]) store().deleteEntity(named(step.delete)[0].id)
    if (step.lose) store().setProp({ id: 'Hero', name: 'health.current', value: 0 })
    tick(ticks)
    return [store().dump().hash, outline().join(), store().modal]
  }
  await fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.array(action, { maxLength: 4 }),
      fc.array(action, { minLength: 1, maxLength: 6 }),
      async (seed, before, after) => {
        store().restart(seed)
        store().setEditing(true)
        for (const step of before) await perform(step)
        if (store().modal) store().closeModal()
        // One plain tick, since a frame holds the edits that were made while it was the present.
        const [frame, dump, tree] = [store().recordedFrames - 1, store().dump(), outline()]
        const steps = [{ keys: ['d'], ticks: 1 }, ...after]
        const first = []
        for (const step of steps) first.push(await perform(step))
        await store().rewind(frame)
        expect([store().dump(), outline(), store().recordedFrames, store().modal]).toEqual([
          dump,
          tree,
          frame + 1,
          null,
        ])
        for (const [i, step] of steps.entries()) expect(await perform(step)).toEqual(first[i])
      },
    ),
    { numRuns: 30 },
  )
})

test('a tumbling pile, timers, owners, relations and spawns all run on as they did', async () => {
  const [ChildOf, Path] = [relation({ autoDestroy: 'orphan' }), trait(() => [new Vector3()])]
  onTestFinished(registerTrait('childOf', ChildOf))
  onTestFinished(registerTrait('path', Path))
  const owner = new ScheduleOwner()
  await start({
    scene: (world, { timers, random }) => {
      world.spawn(Transform({ y: -0.5 }), Body({ kind: 'fixed', width: 30, depth: 30 }), Path, Score)
      timers.scheduleEvery(
        0.1,
        () => world.spawn(Score, ChildOf(world.spawn(Transform({ x: random(), y: 4, z: random() }), Body))),
        owner,
      )
      timers.schedule(2.5, () => owner.dispose())
    },
    systems: [
      scoring,
      (world, { tick, random }) => tick % 25 === 24 && random.pick(world.query(Body).slice(1)).destroy(),
      (world) => world.queryFirst(Path).get(Path)[0].addScalar(1),
    ],
  })
  store().setEditing(true)
  tick(200)
  const { hash } = store().dump()
  for (const frame of [161, 77, 40, 0]) {
    await store().rewind(frame)
    tick(200 - frame)
    expect([frame, store().dump().hash]).toEqual([frame, hash])
  }
})

test('a rewind that cannot hold is refused with its reason, and changes nothing', async () => {
  const refused = async (message) => {
    const before = [store().dump(), outline(), store().recordedFrames]
    await expect(store().rewind(0)).rejects.toThrow(message)
    expect([store().dump(), outline(), store().recordedFrames]).toEqual(before)
  }
  const Model = trait(() => new Group())
  const { world } = await start({ scene: (world) => world.spawn(Model) })
  store().setEditing(true)
  tick(2)
  world.queryFirst(Model).destroy()
  await refused('holds a Group, which cannot be copied, and #1 has lost it since')

  await mount(function Forgetful() {
    const [taken, setTaken] = useState(false)
    return (
      <>
        <Player />
        {!taken && (
          <Entity>
            <Pickup onCollect={() => setTaken(true)} />
          </Entity>
        )}
      </>
    )
  })
  store().setEditing(true)
  tick(2)
  await refused(/the component of #2 .* did not mount again. Keep what decides that in a trait/)
})

test('a break pauses on the tick that turns it true, and costs nothing once cleared', async () => {
  const game = await startScoring()
  expect(() => store().breakWhen('scor > 1')).toThrow('Did you mean')
  store().breakWhen('tick % 10 >= 7')
  expect(game.clock.advance(0.25)).toBe(7)
  expect([store().paused, store().stopped]).toEqual([true, { kind: 'when', tick: 7, text: 'tick % 10 >= 7' }])
  expect(tick(100)).toEqual({ steps: 10, stopped: 'break when tick % 10 >= 7' })
  store().clearBreaks()
  expect([tick(100), store().stopped, game.observers]).toEqual([{ steps: 100 }, null, []])
})

test('an error break stops at the system, and going on logs the error and finishes the tick', async () => {
  const error = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => error.mockRestore())
  const ran = []
  function aim(_, { tick }) {
    if (tick === 3) throw new Error('no target')
  }
  const game = await startScoring({ systems: [aim, (_, { tick }) => ran.push(tick)] })
  const stop = () => {
    store().restart()
    store().clearLog()
    store().resume()
    store().setBreakOnErrors(true)
    ran.length = 0
    game.clock.advance(0.2)
  }
  stop()
  expect(store().stopped).toEqual({
    kind: 'error',
    tick: 3,
    system: 'aim',
    text: 'no target',
    stack: expect.stringContaining('at Object.aim'),
  })
  expect([ran, store().log, store().paused]).toEqual([[0, 1, 2], [], true])
  tick(2)
  expect([ran, store().log[0].text, store().stopped]).toEqual([[0, 1, 2, 3, 4], 'system "aim" threw: no target', null])

  stop()
  store().restart()
  expect([store().stopped, tick(2).steps]).toEqual([null, 2])
  stop()
  attachDevtools(game)()
  expect([game.clock.paused, game.tickCount, game.clock.advance(0.1) >= 6]).toEqual([false, 4, true])
})

test('stepping by system shows each change, and adds up to the same tick', async () => {
  const double = (world) => world.query(Score).updateEach(([score]) => (score.points *= 2))
  await startScoring({ systems: [scoring, double] })
  tick(2)
  const { hash } = store().dump()
  store().restart()
  const steps = [1, 2, 3, 4].map(() => store().stepSystem())
  expect(steps.map(({ system, changes }) => [system, changes.count])).toEqual([
    ['timers', 0],
    ['scoring', 1],
    ['double', 1],
    ['timers', 0],
  ])
  expect(steps[2].changes.list[0].after).toBe(2 * steps[1].changes.list[0].after)
  store().stepFrame()
  expect([store().dump().hash, store().stopped]).toEqual([hash, null])
})
