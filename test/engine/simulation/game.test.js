import fc from 'fast-check'
import { createWorld, relation, trait } from 'koota'
import { Group, Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import {
  attachDevtools,
  Body,
  createHeadlessGame,
  devtools,
  entityById,
  entityId,
  portableMath,
  registerBehaviour,
  registerMap,
  registerTrait,
  Transform,
  Velocity,
} from 'wirehud/engine'
import { Score, scoring, start, startScoring, store } from '../games.js'

test('five seconds are 300 ticks, and the dump has the traits by id and name', async () => {
  const seen = []
  const game = await createHeadlessGame({
    seed: 7,
    scene: (world) => void world.spawn(Score),
    systems: [
      (world, { dt, tick }) => (seen.push([dt, tick]), world.queryFirst(Score).set(Score, { points: tick + 1 })),
    ],
  })
  const detach = attachDevtools(game)
  expect(devtools.getState().step(5)).toEqual({ steps: 300 })
  expect(store().dump()).toEqual({
    tick: 300,
    entities: { 1: { score: { points: 300 } } },
    world: {},
    hash: expect.stringMatching(/^[0-9a-f]{16}$/),
  })
  expect([seen[0], seen.at(-1)]).toEqual([
    [1 / 60, 0],
    [1 / 60, 299],
  ])
  detach()
  expect(() => store().dump()).toThrow('attachDevtools')
  game.dispose()
  game.dispose()
  expect(() => attachDevtools(game)).toThrow('disposed')
})

test('the hash follows the seed and the keys, however the time is sliced', async () => {
  const steer = (world, { input }) =>
    world.query(Score).updateEach(([score]) => (score.points += input.move.x + 100 * input.pressed('KeyD')))
  const hashOf = async (seed, keys, slices) => {
    const game = await startScoring({ seed, systems: [scoring, steer] })
    store().holdKeys(...keys)
    for (const seconds of slices) game.clock.advance(seconds)
    const { tick, hash } = store().dump()
    return (game.dispose(), `${tick} ${hash}`)
  }
  const first = await hashOf(7, ['d'], [0.25, 0.25])
  expect(await hashOf(7, ['KeyD'], [0.01, 0.2, 0.04, 0.25])).toBe(first)
  expect(await hashOf(8, ['d'], [0.25, 0.25])).not.toBe(first)
  expect(await hashOf(7, [], [0.25, 0.25])).not.toBe(first)
})

test('a tap between two ticks is seen by one tick', async () => {
  const seen = []
  const game = await start({ systems: [(_, { input }) => seen.push(input.down('Space'))] })
  game.input.tap('Space')
  store().step(3 / 60)
  expect(seen).toEqual([true, false, false])
  expect(() => store().holdKeys('w', 'no key')).toThrow('"no key" is no key')
})

test('ids are never reused, and queries come in their order whatever was destroyed', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(8), { maxLength: 40 }), async (moves) => {
      const game = await createHeadlessGame()
      const { world, ids } = game
      const alive = []
      let next = 1
      for (const move of moves) {
        if (move < alive.length) entityById(world, alive.splice(move, 1)[0]).destroy()
        else alive.push((world.spawn(Score), next++))
        expect(world.query(Score).map((entity) => entityId(world, entity))).toEqual(alive)
      }
      expect([...ids.list.ids]).toEqual(alive)
      game.dispose()
    }),
    { numRuns: 40 },
  )
})

test('tags, object traits, relations and world traits are dumped as copies, and handles are left out', async () => {
  const [Tag, Bag, Likes, Mesh] = [
    trait(),
    trait(() => ({ at: new Vector3(1, 2, 3), items: new Set(['key']) })),
    relation({ store: { much: 0 } }),
    trait(() => new Group()),
  ]
  for (const [name, each] of Object.entries({ tag: Tag, bag: Bag, likes: Likes }))
    onTestFinished(registerTrait(name, each))
  const { world } = await start()
  const first = world.spawn(Tag, Bag, Mesh)
  world.spawn(Likes(first, { much: 2 }))
  world.add(Score({ points: NaN }))
  const dump = store().dump()
  expect(dump.entities).toEqual({
    1: { tag: {}, bag: { at: { x: 1, y: 2, z: 3 }, items: ['key'] } },
    2: { likes: [{ much: 2, target: 1 }] },
  })
  expect(dump.world).toEqual({ score: { points: NaN } })
  first.get(Bag).at.x = 5
  expect([dump.entities[1].bag.at.x, store().dump().hash === dump.hash]).toEqual([1, false])
  expect(store().describe(2).relations.targets).toEqual({ likes: ['1'] })
})

test('a system that throws is named in the log once, and the tick goes on', async () => {
  const error = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => error.mockRestore())
  onTestFinished(store().captureLog())
  store().clearLog()
  const broken = () => {
    throw new Error('no target')
  }
  await startScoring({ systems: { aim: broken, scoring } })
  store().step(0.5)
  expect(store().log).toMatchObject([
    { level: 'error', text: 'system "aim" threw: no target', count: 30, source: 'game.test.js' },
  ])
  expect(error).toHaveBeenCalledTimes(1)
  expect(store().dump().entities[1].score.points).toBeGreaterThan(29)
})

test('a body falls onto a floor, follows its traits, and a NaN leaves Rapier working', async () => {
  const error = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => error.mockRestore())
  const { world } = await start()
  world.spawn(Transform({ y: -0.5 }), Body({ kind: 'fixed', width: 50, depth: 50 }))
  const ball = world.spawn(Transform({ y: 5 }), Body({ shape: 'ball' }), Velocity)
  store().step(0.5)
  expect(ball.get(Velocity).y).toBeCloseTo(-10, 3)
  store().step(2)
  expect(ball.get(Transform).y).toBeCloseTo(0.5, 1)
  ball.set(Transform, { y: NaN })
  store().step(0.1)
  expect(store().log.at(-1).text).toBe('system "resolve" threw: the transform or the velocity of #2 is not finite')
  ball.set(Transform, { x: 100, y: 0 })
  store().step(1)
  expect(ball.get(Transform).y).toBeCloseTo(-10, 0)
})

test('an object is drawn between its last two ticks, and at the last in a pause', async () => {
  const game = await start()
  const object = new Group()
  game.setObject(game.world.spawn(Transform, Velocity({ x: 60 })), object)
  game.clock.advance(2.25 / 60)
  game.placeObjects()
  expect(object.position.x).toBeCloseTo(1.25)
  store().pause()
  game.placeObjects()
  expect(object.position.x).toBeCloseTo(2)
})

test("a modal's pause and the clock's do not lift each other, and owed time is dropped", async () => {
  let close
  const game = await start({ systems: [(_, { tick }) => tick === 2 && (close = game.modals.open({ title: 'Over' }))] })
  expect([game.clock.advance(0.2), store().modal]).toEqual([3, 'Over'])
  store().resume()
  expect([game.clock.advance(0.2), store().step(1)]).toEqual([0, { steps: 0, modal: 'Over' }])
  store().pause()
  close()
  expect([game.clock.advance(0.2), store().paused, store().modal]).toEqual([0, true, null])
  store().resume()
  expect(game.clock.advance(0)).toBe(0)
  game.modals.open({ title: 'Hint', pause: false })
  store().setSpeed(2)
  expect(game.clock.advance(0.1)).toBe(12)
})

test('a hundred games leak no koota world and no wasm memory', async () => {
  registerMap('flat', { size: 60 })
  const { Ground } = await import('wirehud/engine')
  const play = async () => {
    const game = await createHeadlessGame({
      scene: (world) => {
        world.spawn(Ground({ map: 'flat' }))
        for (let i = 0; i < 100; i++) world.spawn(Transform({ x: i % 10, y: 1, z: i / 10 }), Body({ shape: 'ball' }))
      },
    })
    attachDevtools(game)
    store().setEditing(true)
    store().step(0.05)
    await store().rewind(1)
    // An address in wasm memory. A leak would push each new world further up.
    const address = game.physics.state.world.bodies.raw.__wbg_ptr
    game.dispose()
    return address
  }
  const addresses = []
  for (let i = 0; i < 100; i++) addresses.push(await play())
  expect(Math.max(...addresses) - Math.min(...addresses)).toBeLessThan(2_000_000)
  const worlds = Array.from({ length: 16 }, () => createWorld())
  await expect(createHeadlessGame()).rejects.toThrow('Call dispose()')
  for (const world of worlds) world.destroy()
})

test('mistakes at set-up name the fix, and leave no world behind', async () => {
  for (let i = 0; i < 20; i++)
    await expect(createHeadlessGame({ scene: () => JSON.parse('{') })).rejects.toThrow(SyntaxError)
  await expect(createHeadlessGame({ seed: 0.5 })).rejects.toThrow('seed takes a whole number')
  await expect(createHeadlessGame({ systems: [3] })).rejects.toThrow('system 0 is no function')
  expect(() => registerTrait(Score, 'score')).toThrow('cannot name a trait')
  expect(() => registerTrait('tick', Score)).toThrow('a word of expressions')
  expect(() => registerTrait('score', { points: 0 })).toThrow('a koota trait')
  expect(() => registerBehaviour('score', { trait: Score, ranges: { pints: {} } })).toThrow('"pints"')
  expect(() => registerMap('huge', { size: 1e6 })).toThrow('size takes 2 to 256')
  expect(() => registerMap('bad', { size: 9, obstacles: [{ at: [0, 0, 0], size: [1, 1, 1] }] })).toThrow(
    'an obstacle takes',
  )
})

test('the portable sine and cosine agree with Math', () => {
  fc.assert(
    fc.property(fc.double({ min: -1000, max: 1000, noNaN: true }), (x) => {
      expect(portableMath.sin(x)).toBeCloseTo(Math.sin(x), 11)
      expect(portableMath.cos(x)).toBeCloseTo(Math.cos(x), 11)
    }),
  )
})
