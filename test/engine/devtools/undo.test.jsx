import fc from 'fast-check'
import { createWorld, relation, trait } from 'koota'
import { Group, Vector3 } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { Body, registerTrait, SpinTrait, Transform } from 'wirehud/engine'
import { Entity, Spin } from 'wirehud/game'
import { addSceneWorld } from '../../../engine/scene-subject/default-store.ts'
import { mount, outline, start, store } from '../games.js'
import {
  anyNumber,
  Brain,
  buildScene,
  deepState,
  differences,
  setSomeField,
  Stats,
  triple,
  typedNumber,
} from './edited-scenes.js'
import { mesh, openConsole, openScene } from './workbench.js'

const Owner = relation({ exclusive: true, autoDestroy: 'orphan', store: { since: 0 } })
const Likes = relation()
const Marked = trait()
const Weather = trait({ wind: 1 })
registerTrait('owner', Owner)
registerTrait('likes', Likes)
registerTrait('stats', Stats)

const stepsOf = (kinds, nodes) =>
  fc.array(
    fc.record({
      kind: fc.constantFrom(...kinds.split(' ')),
      node: fc.nat(nodes - 1),
      index: fc.nat(90),
      numbers: triple(typedNumber),
    }),
    { minLength: 1, maxLength: 25, size: 'max' },
  )

/** Keeps a snapshot for each step. An undo and a redo must each reach the snapshot that the model has for it. */
function checkHistory(todo, run, read, expectSame) {
  const past = [read()]
  let future = []
  const travel = (direction) => {
    const possible = direction === 'undo' ? past.length > 1 : future.length > 0
    if (!possible) return
    expect(store()[direction]()).not.toBeNull()
    if (direction === 'undo') future.push(past.pop())
    else past.push(future.pop())
    expectSame(read(), past.at(-1))
  }
  for (const step of todo) {
    if (step.kind === 'undo' || step.kind === 'redo') {
      travel(step.kind)
      continue
    }
    const steps = store().undoSteps.length
    run(step)
    if (store().undoSteps.length === steps) {
      expectSame(read(), past.at(-1))
      continue
    }
    expect([store().undoSteps.length, store().redoSteps]).toEqual([steps + 1, []])
    past.push(read())
    future = []
  }
  while (future.length > 0) travel('redo')
  while (past.length > 1) travel('undo')
}

function act({ kind, index, numbers }, id) {
  const action = kind === 'delete' ? 'deleteEntity' : kind
  if (kind === 'set') setSomeField(id, index, numbers)
  if (kind === 'revert') store().resetProps(id)
  if (['hide', 'show', 'delete'].includes(kind) && !store().readDisabledActions(id)[action]) store()[action](id)
}

test('in a scene and its koota world, undo and redo reach the exact state after any steps', () => {
  const { scene } = openScene()
  const world = createWorld()
  world.add(Weather)
  onTestFinished(() => world.destroy())
  onTestFinished(addSceneWorld(world, { Stats, Brain, Weather, Marked }))
  const steps = stepsOf('set set set set revert hide show delete preset undo undo undo redo redo', 11)
  const everyCard = Array.from({ length: 11 * 10 }, (_, i) => ({
    kind: 'set',
    node: i % 11,
    index: 2 * Math.floor(i / 11) + 1,
    numbers: [0.5, 2, 3],
  }))
  const covered = new Set()
  void fc.assert(
    fc.property(triple(anyNumber), fc.constantFrom('XYZ', 'ZYX', 'YXZ'), steps, (numbers, euler, todo) => {
      const { objects, materials, others } = buildScene(numbers, euler)
      scene.clear().add(...objects.slice(0, 5))
      objects[1].add(...objects.slice(5))
      const lord = world.spawn(Stats({ points: numbers[0], home: objects[0].position }), Brain)
      const vassal = world.spawn(Stats, Marked, Owner(lord, { since: 7 }))
      const entities = [lord, vassal, world.spawn(Brain, Likes(lord), Likes(vassal))]
      const ids = [...objects.map(({ id }) => `o${id}`), ...entities.map((entity) => `k0.${entity}`), 'k0']
      const living = () => entities.filter((entity) => world.has(entity))
      const listed = (id) => {
        const object = objects[ids.indexOf(id)]
        return object ? scene.getObjectById(object.id) : id === 'k0' || world.has(Number(id.slice(3)))
      }
      const read = () => {
        for (const object of [scene, ...objects]) object.updateMatrixWorld(true)
        const traits = living().flatMap((entity) => [
          entity,
          entity.has(Marked),
          ...Object.values(entity.get(Stats) ?? {}),
          entity.get(Brain),
          JSON.stringify([
            entity.targetFor(Owner),
            entity.get(Owner(lord)),
            entity.targetsFor(Likes).toSorted((a, b) => a - b),
          ]),
        ])
        const { hiddenIds, appliedPresets, copyAsProp } = store()
        const shown = JSON.stringify([
          hiddenIds.toSorted(),
          ids.map((id) => appliedPresets[id]),
          ids.filter(listed).map(copyAsProp),
        ])
        const state = deepState([objects, materials, traits, others(), shown, world.get(Weather).wind])
        for (const path of ['', '.2', '.3']) state.delete(path)
        return state
      }
      const run = (step) => {
        const id = ids[step.node]
        if (!listed(id)) return
        if (step.kind === 'set') covered.add(setSomeField(id, step.index, step.numbers).split('.')[0])
        else if (step.kind !== 'preset') act(step, id)
        else if (objects[step.node]) {
          store().select(id)
          if (step.index % 2 === 0 || !store().presets.includes(id)) store().savePreset(id)
          else store().applyPreset(id)
        }
      }
      checkHistory(todo, run, read, (now, then) => expect(differences(then, now)).toEqual([]))
      for (const entity of entities) if (world.has(entity)) entity.destroy()
    }),
    { numRuns: 30, examples: [[[1, 2, 3], 'ZYX', everyCard]] },
  )
  const cards =
    'transform material light uniforms map camera instance animation morphs rendering geometry userData Weather'
  expect([...covered]).toEqual(expect.arrayContaining(cards.split(' ')))
})

test('on the engine too, and a replay of it all ends in the same state', async () => {
  const game = await start({
    scene(world) {
      const lord = world.spawn(Transform({ y: 3 }), Body, SpinTrait)
      const vassal = world.spawn(Stats({ home: new Vector3(1, 2, 3) }), Owner(lord, { since: 7 }))
      world.spawn(Stats, Likes(lord), Likes(vassal))
    },
  })
  const read = () => {
    const { entities } = store().dump()
    return [entities, Object.keys(entities).map((id) => store().copyAsProp(id))]
  }
  const run = (step) => {
    const id = step.node + 1
    if (game.ids.get(id) === undefined) return
    if (step.kind === 'set' && id === 1) store().setProp({ id, name: 'spin.speed', value: step.numbers[0] })
    else if (step.kind !== 'add') act(step, id)
    else if (
      store()
        .behaviourOptions(id)
        .some(({ name }) => name === 'bob')
    )
      store().addBehaviour(id, 'bob')
  }
  const steps = stepsOf('set set revert add delete undo undo redo', 3)
  fc.assert(
    fc.property(steps, (todo) => {
      store().restart()
      store().step(0.05)
      checkHistory(todo, run, read, (now, then) => expect(now).toEqual(then))
      // The same again with ticks in between, as a player makes them.
      for (let i = 0; store().redo() !== null && i < 5; i++) store().step(1 / 60)
      store().step(1 / 60)
      if (todo.length % 2 === 0 && store().undoSteps.length > 0 && game.journal.length > 0) store().undo()
      store().step(0.05)
      const { hash } = store().dump()
      expect(store().playReplay(store().saveReplay())).toMatchObject({ ok: true, hash })
      while (store().undoSteps.length > 0) expect(store().undo).toThrow('restarted or rewound')
      while (store().redoSteps.length > 0) expect(store().redo).toThrow('restarted or rewound')
    }),
    { numRuns: 40 },
  )
})

function Lamp() {
  return (
    <Entity position={[1, 2, 3]}>
      <Spin speed={2} />
      <Entity position={[0, 1, 0]}>
        <Spin speed={4} />
      </Entity>
    </Entity>
  )
}

test('a deleted entity comes back with its components, their entities and its edits', async () => {
  const game = await mount(() => <Lamp />)
  const { say } = openConsole()
  const play = async (line) => {
    const text = await say(line)
    store().step(0.05)
    return text
  }
  await play('set 2 spin.speed 9; select 1')
  const read = () => [outline(), store().dump().entities, store().copyAsProp(2), game.views.objects.size]
  const before = read()
  const handles = [1, 2].map((id) => game.ids.get(id))
  await play('delete 1')
  expect(store().dump().entities).toEqual({})
  expect(await say('undo')).toBe('undid delete Lamp #1')
  expect([...read(), store().selectedId]).toEqual([...before, '1'])
  expect([1, 2].map((id) => game.ids.get(id))).toEqual(handles)
  await play('replay save; redo')
  await play('undo; undo')
  expect(await say('dump entities[2].spin.speed; replay save; replay play')).toMatch(/^4\n[^]*all 12 ticks match/)
})

test('a deleted object returns between its neighbours, whatever the game has added and removed since', async () => {
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((name) => mesh(name))
  const { scene, say } = openScene(a, b, c, d)
  await say('delete c')
  scene.remove(a, b).add(mesh('e'))
  expect(await say('undo')).toBe('undid delete c')
  expect(scene.children.map(({ name }) => name)).toEqual(['c', 'd', 'e'])
})

test.each([
  ['the game has since put it back itself', (crate, shelf) => shelf.parent.add(crate)],
  ['its parent has since left the scene', (_, shelf) => shelf.removeFromParent()],
  ['its component has since unmounted', (crate) => delete crate.__r3f],
])('a delete stays where %s, and the step before it can be undone', async (reason, change) => {
  const crate = Object.assign(mesh('crate'), { __r3f: {} })
  const shelf = new Group().add(crate)
  const { scene, say } = openScene(shelf)
  await say('set crate position 1 2 3; delete crate')
  change(crate, shelf)
  const before = deepState(scene)
  await expect(say('undo')).rejects.toThrow(`cannot undo delete crate: ${reason}`)
  expect(differences(before, deepState(scene))).toEqual([])
  expect([await say('undo'), crate.position.x]).toEqual(['undid set crate transform.position', 0])
})

test('an entity whose number the game has reused comes back with another, and says so', async () => {
  const { say } = openScene()
  const world = createWorld()
  onTestFinished(() => world.destroy())
  onTestFinished(addSceneWorld(world, { Stats, Marked }))
  const orc = world.spawn(Stats({ points: 3 }))
  await say(`set k0.${orc} points 4; delete k0.${orc}`)
  const heir = world.spawn(Marked)
  expect(await say('undo')).toContain('has a new one')
  expect(world.query(Stats).map((entity) => entity.get(Stats).points)).toEqual([4])
  await expect(say('undo')).rejects.toThrow('it has since been destroyed')
  expect([heir.has(Stats), heir.has(Marked)]).toEqual([false, true])
})

test('the history keeps 200 steps, and a refused edit adds none', async () => {
  const crate = mesh('crate')
  const { say, run } = openScene(crate)
  for (let value = 1; value <= 250; value++) store().setProp({ id: 'crate', name: 'renderOrder', value })
  await expect(say('set crate side up')).rejects.toThrow('takes one of')
  while (store().undoSteps.length > 0) store().undo()
  expect(crate.renderOrder).toBe(50)
  expect(await run('undo')).toMatchObject({ text: 'there is nothing to undo', data: { step: null, redoSteps: 200 } })
})
