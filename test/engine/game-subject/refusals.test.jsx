import fc from 'fast-check'
import { relation, trait } from 'koota'
import { useState } from 'react'
import { flushSync } from '@react-three/fiber'
import { Mesh, Scene } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { devtools, registerTrait, Transform, Velocity } from 'wirehud/engine'
import { Chase, Entity, Spin } from 'wirehud/game'
import { addInputVerbs } from '../../../console/verbs/devtools/input.ts'
import { addPlayVerbs } from '../../../console/verbs/devtools/play.ts'
import { addPropVerbs } from '../../../console/verbs/devtools/props.ts'
import { addReplayVerbs } from '../../../console/verbs/devtools/replay.ts'
import { addRowVerbs } from '../../../console/verbs/devtools/rows.ts'
import { addTimelineVerbs } from '../../../console/verbs/devtools/timeline.ts'
import { openDesk } from '../../console/desk.js'
import { mount, named, outline, Score, scoring, start, startScoring, store } from '../games.js'

const Look = trait({ mesh: () => null })

function deskFor(items) {
  const desk = openDesk(items)
  const { verbs, dropped } = desk.prompt
  addInputVerbs(verbs, {})
  addPlayVerbs(verbs, () => {})
  addPropVerbs(verbs, async () => {})
  addRowVerbs(verbs)
  addTimelineVerbs(verbs)
  addReplayVerbs(verbs, () => {}, dropped)
  return desk
}

/** All that a person or the game could notice. The koota entities are those that the game may hold. */
function everything(game, desk) {
  const { revision: _, log: __, frameSplit: ___, ...state } = devtools.getState()
  return JSON.stringify([
    store().dump(),
    state,
    outline(),
    game.world.entities.toSorted((a, b) => a - b),
    [game.seed, game.clock.paused, game.input.held, game.journal, game.stop],
    [...desk.items],
    desk.prompt.dropped,
  ])
}

async function refused(game, desk, line, reason = '') {
  const before = everything(game, desk)
  const reply = await desk.run(line)
  expect(reply, line).toMatchObject({ ok: false, text: expect.stringContaining(reason) })
  expect(everything(game, desk), line).toBe(before)
}

/** Leaves the game with a recording, an edit, a selection and a frame of the past on show. */
async function played(game) {
  const desk = deskFor()
  expect(await desk.run('edit on; keys w; until tick == 20; select 1; seek 5')).toMatchObject({ ok: true })
  return [game, desk]
}

test('an async scene is not run again', async () => {
  await startScoring()
  const file = store().saveReplay()
  let runs = 0
  const scene = async (world) => {
    runs++
    world.spawn(Score)
    await Promise.resolve()
    world.spawn(Score)
  }
  const [game, desk] = await played(await start({ scene, systems: [scoring] }))
  desk.prompt.dropped.replay = file
  for (const line of ['restart', 'restart 5', 'replay save', 'replay play', 'replay minimize tick > 0'])
    await refused(game, desk, line, 'async function')
  expect(runs).toBe(1)
})

test.each([0, 7])('an entity that was spawned outside the scene at tick %i is named, and stays', async (tick) => {
  let runs = 0
  const game = await start({ scene: (world) => (runs++, world.spawn(Score)), systems: [scoring] })
  store().step(tick / 60)
  game.world.spawn(Score, Look({ mesh: new Mesh() }))
  const [, desk] = await played(game)
  await refused(game, desk, 'replay save', '#2 was spawned outside the scene')
  expect(runs).toBe(1)
  expect(await desk.run('restart; replay save; replay play')).toMatchObject({ ok: true })
})

test('a component that React state has mounted stays mounted', async () => {
  let show
  function Level() {
    const [shown, setShown] = useState(false)
    // oxlint-disable-next-line react/globals
    show = setShown
    return [<Entity key="a" />, shown && <Entity key="b" traits={[Score]} />]
  }
  const game = await mount(Level)
  store().step(0.1)
  flushSync(() => show(true))
  await refused(...(await played(game)), 'replay save', '#2 was spawned outside the scene')
})

test('a mesh in a registered trait refuses a save before anything runs', async () => {
  const Model = trait({ mesh: () => new Mesh() })
  onTestFinished(registerTrait('model', Model))
  const game = await start({ scene: (world) => world.spawn(Model, Score), systems: [scoring] })
  const { mesh } = game.world.queryFirst(Model).get(Model)
  const [, desk] = await played(game)
  for (const line of ['replay save', 'back 3']) await refused(game, desk, line, 'holds a Mesh')
  expect(game.world.queryFirst(Model).get(Model).mesh).toBe(mesh)
})

test.each([
  ['refused', Math.random, false],
  ['made', () => 0, true],
])('after a save that is %s, the game has the same meshes and the same koota entities', async (_, off, ok) => {
  const drawn = new Scene()
  const scene = (world, game) => {
    const [held, placed] = [new Mesh(), new Mesh()]
    drawn.add(held, placed)
    world.spawn(Look({ mesh: held }))
    game.setObject(world.spawn(Transform, Velocity({ x: 1 + off() })), placed)
  }
  const game = await start({ scene })
  game.world.onRemove(Look, (entity) => entity.get(Look).mesh.removeFromParent())
  const [, desk] = await played(game)
  const [held, placed] = drawn.children
  const entity = game.world.queryFirst(Look)
  const before = everything(game, deskFor())
  expect((await desk.run('replay save')).ok).toBe(ok)
  expect(everything(game, deskFor())).toBe(before)
  expect(drawn.children.map(({ id }) => id).toSorted((a, b) => a - b)).toEqual([held.id, placed.id])
  expect([entity.isAlive(), entity.get(Look).mesh === held]).toEqual([true, true])
  store().step(1)
  game.placeObjects()
  expect(placed.position.x).toBeGreaterThan(1)
})

test('a scene that throws half-way leaves a game that runs on as its twin does', async () => {
  const options = () => {
    let runs = 0
    const scene = (world, game) => {
      world.spawn(Score)
      game.timers.scheduleEvery(0.1, () => world.spawn(Score))
      runs++
      if (runs > 1) throw new Error('no second time')
      world.spawn(Score)
    }
    return { scene, systems: [scoring] }
  }
  await played(await start(options()))
  store().step(1)
  const twin = store().dump()
  await startScoring()
  const file = store().saveReplay()
  const [game, desk] = await played(await start(options()))
  desk.prompt.dropped.replay = file
  for (const line of ['restart 9', 'replay save', 'replay play']) await refused(game, desk, line, 'no second time')
  store().step(1)
  expect(store().dump()).toEqual(twin)
})

test('whatever is spawned and destroyed, a save that does not repeat keeps each koota entity', async () => {
  const Likes = relation()
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.nat(), fc.integer({ min: 1, max: 40 }), async (seed, other, ticks) => {
      let salt = 0
      const churn = (world, { random }) => {
        const all = world.query(Score)
        const roll = random.int(0, 1000) + salt
        if (roll % 3 === 0 && all.length > 1) all[roll % all.length].destroy()
        else world.spawn(Score({ points: salt }), Likes(all[0]))
      }
      const game = await start({ seed, scene: (world) => world.spawn(Score({ points: salt })), systems: [churn] })
      store().step(ticks / 60)
      const state = () => game.world.query(Score).map((entity) => [entity, entity.get(Score), entity.targetFor(Likes)])
      const before = state()
      salt = other + 1
      expect(() => store().saveReplay()).toThrow('does not repeat')
      expect(state()).toEqual(before)
      store().step(0.5)
      expect(new Set(game.world.entities.map((entity) => entity & 0xfffff)).size).toBe(game.world.entities.length)
      game.dispose()
    }),
    { numRuns: 30 },
  )
})

const Guard = () => (
  <Entity>
    <Spin speed={2} />
    <Chase range={Infinity} />
  </Entity>
)

test('no bad line changes anything', async () => {
  const half = { '["game","Guard","half"]': { spin: { speed: 9 }, chase: { speed: 'fast' } } }
  const items = new Map([['wirehud.presets', JSON.stringify({ version: 1, data: half })]])
  const game = await mount(() => <Guard />, { storage: items })
  const desk = deskFor(items)
  await desk.run('edit on; set 1 spin.speed 3; until tick == 20; select 1; seek 5; break when tick > 99; alias a echo')
  await refused(game, desk, 'preset apply half', 'speed takes')
  const lines = `replay play; replay minimize tick > 1; restart 99999999999; seek 900; back 900; rewind 900; changes 900
    map nowhere; walk 1 1; goto nowhere; until nothing.here >; until tick > 1 within 999999999; keys w ??; dismiss
    set 1 spin.speed fast; set 1 spin.nothing 1; set 77 spin.speed 1; revert 77; delete 77; select 77; plot ((
    break when ((; breaks clear 7; preset apply none; preset delete none; preset save a\\b; capture nowhere
    alias echo x; alias 1! x; unalias none; bind nokey x; unbind f9; reset none; toggle none; exec none; forget none`
  for (const line of lines.split(/[;\n]/)) await refused(game, desk, line.trim())
  const file = JSON.parse(store().saveReplay())
  for (const change of [{ scene: 'Other' }, { tickRate: 5 }, { events: [{ tick: 99 }] }, { fields: { a: 'A' } }]) {
    desk.prompt.dropped.replay = JSON.stringify({ ...file, ...change })
    await refused(game, desk, 'replay play')
  }
})

test('a preset and a replay that hold an infinity open again', async () => {
  const storage = new Map()
  await mount(() => <Guard />, { storage })
  expect(await deskFor().run('select 1; preset save far')).toMatchObject({ ok: true })
  await mount(() => <Guard />, { storage })
  const desk = deskFor()
  expect(await desk.run('select 1; set 1 chase.range 4; until tick == 2; preset apply far')).toMatchObject({ ok: true })
  expect(await desk.run('until tick == 4; replay save; replay play')).toMatchObject({ ok: true })
  expect(store().dump().entities[named('Guard')[0].entityId].chase.range).toBe(Infinity)
})

test('a game that a modal has restarted saves a replay that plays', async () => {
  const game = await startScoring()
  game.modals.open({ title: 'Game over', onClose: () => game.restart() })
  expect(await deskFor().run('dismiss; until tick == 4; replay save; replay play')).toMatchObject({ ok: true })
})

test('a save keeps what is hidden, and the stop of a break', async () => {
  const Crate = () => (
    <Entity traits={[Score]}>
      <mesh>
        <boxGeometry />
      </mesh>
    </Entity>
  )
  const game = await mount(Crate, { systems: [scoring] })
  game.views.objects.get(1).object.visible = false
  const desk = deskFor()
  await desk.run('select 1; break when tick == 3; until tick == 9')
  const before = everything(game, deskFor())
  expect((await desk.run('replay save')).ok).toBe(true)
  expect([everything(game, deskFor()), game.views.objects.get(1).object.visible]).toEqual([before, false])
})
