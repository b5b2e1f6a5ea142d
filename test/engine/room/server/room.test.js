// The room with no transport, on a clock that the tests move.
import fc from 'fast-check'
import { trait } from 'koota'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import {
  BobTrait,
  createHeadlessGame,
  entityById,
  Hero,
  Players,
  registerTrait,
  Route,
  Seat,
  SpinTrait,
  Transform,
  Walker,
} from 'wirehud/engine'
import { decodeMessage, encodeRequest } from '../../../../engine/room/codec/index.ts'
import { KEEPS_SETTINGS } from '../../../../engine/room/messages.ts'
import { Room } from '../../../../engine/room/server/room.ts'

const time = vi.hoisted(() => ({ workedMs: 0 }))
vi.mock('../../../../engine/base/real-now.ts', () => ({ realNow: () => Date.now() + time.workedMs }))

const Note = trait(() => ({ text: '', at: { x: 0, y: 0 }, list: [] }))
registerTrait('note', Note)

/** #1 and #2 are heroes, and #3 is a coin. */
function scene(world) {
  for (const x of [0, 5]) world.spawn(Hero, Walker, Transform({ x }))
  world.spawn(Transform, SpinTrait({ speed: 50 }), BobTrait, Note)
}

const pass = (ms) => vi.advanceTimersByTime(ms)
const set = (id, path, value) => ({ kind: 'set', id, trait: path.split('.')[0], field: path.split('.')[1], value })

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
  return () => vi.useRealTimers()
})

async function open({ allowEdits = true, ...options } = {}) {
  const game = await createHeadlessGame({ scene, ...options })
  const room = new Room(game, allowEdits)
  onTestFinished(() => {
    room.stop()
    game.dispose()
  })
  function join(player = room.addPlayer()) {
    let lastId = 0
    const client = {
      player,
      bufferedBytes: 0,
      got: [],
      send: (bytes) => client.got.push(decodeMessage(bytes)),
      terminate: vi.fn(),
      all: (kind) => client.got.filter((message) => message.kind === kind),
      tell: (body) => room.receive(player, encodeRequest({ id: ++lastId, ...body })),
      ask(body) {
        client.tell(body)
        pass(60)
        return client.all('answer').find(({ id }) => id === lastId)
      },
      edit: (edit) => client.ask({ kind: 'edit', edit }),
    }
    room.connect(player, client)
    return client
  }
  return { game, room, join, entity: (id) => entityById(game.world, id) }
}

test('it ticks without drift, with or without clients, and sends 20 updates and 2 statuses a second', async () => {
  const { game, join } = await open({ seed: 7, scene() {} })
  pass(5005)
  expect(game.tickCount).toBe(300)
  const client = join()
  pass(10_000)
  expect(game.tickCount).toBe(900)
  expect(client.got[0]).toMatchObject({ kind: 'welcome', player: 1, seed: 7, tickRate: 60, allowEdits: true })
  expect([client.all('update').length, client.all('status').length]).toEqual([200, 20])
})

test('each player steers its own hero, a tap counts, and a seat outlasts a drop', async () => {
  const jumps = []
  function noting(world, { inputOf, input }) {
    for (const hero of world.query(Hero))
      if (inputOf(hero).pressed('KeyJ')) jumps.push([hero.get(Seat).player, input.keys])
  }
  const { game, room, join, entity } = await open({ systems: [noting], allowEdits: false })
  const [one, two, three] = [join(), join(), join()]
  const seats = () => game.world.query(Hero).map((hero) => hero.get(Seat)?.player)
  const moves = () => game.world.query(Hero).map((hero) => hero.get(Walker).moveX)
  expect([seats(), game.world.get(Players).numbers]).toEqual([
    [1, 2],
    [1, 2, 3],
  ])

  two.tell({ kind: 'keys', keys: ['KeyJ'] })
  two.tell({ kind: 'keys', keys: ['KeyD'] })
  one.tell({ kind: 'keys', keys: ['KeyA'] })
  expect(three.ask({ kind: 'keys', keys: ['KeyW'], player: 1 }).error).toBe('')
  expect([jumps, moves(), entity(1).get(Walker).moveZ]).toEqual([[[2, []]], [-1, 1], 0])

  room.disconnect(1)
  pass(60)
  expect([seats(), moves()]).toEqual([
    [1, 2],
    [0, 1],
  ])
  room.removePlayer(1)
  expect([seats(), join().player]).toEqual([[3, 2], 1])
  game.world.spawn(Hero, Walker, Transform)
  pass(20)
  expect(seats()).toEqual([3, 2, 1])
  game.restart()
  pass(20)
  expect([seats(), game.world.get(Players).numbers]).toEqual([
    [1, 2],
    [1, 2, 3],
  ])
})

test("outside a room, a hero's input is the game's", async () => {
  const seen = []
  const game = await createHeadlessGame({
    scene,
    systems: [(world, { inputOf, input }) => seen.push(inputOf(world.queryFirst(Hero)) === input)],
  })
  game.clock.step()
  expect([seen, game.dump().world]).toEqual([[true], {}])
  game.dispose()
})

test('an edit is clamped and can be reverted, and its answer follows an update', async () => {
  const { join, entity } = await open()
  const client = join()
  expect(client.edit(set(3, 'spin.speed', 99))).toMatchObject({ error: '', value: 20 })
  expect(entity(3).get(SpinTrait).speed).toBe(20)
  expect(client.got[client.got.findIndex(({ kind }) => kind === 'answer') - 1].kind).toMatch(/update|shapes/)
  expect(client.edit(set(3, 'spin.speed', 50)).value).toBe(50)
  expect(client.edit(set(3, 'note.at', { x: 1, y: 2, z: 3 })).value).toEqual({ x: 1, y: 2 })
  for (const kind of ['remove', 'add', 'delete', 'restore'])
    expect(client.edit({ kind, id: 3, trait: 'bob' }).error).toBe('')
  expect(entity(3).has(BobTrait)).toBe(true)
})

test('what does not fit the world, or is not the player’s, is refused and changes nothing', async () => {
  const { game, join } = await open()
  const [client] = [join(), join()]
  client.edit({ kind: 'route', id: 1, points: [9, 0, 9] })
  entityById(game.world, 2).add(Route({ points: [9, 0, 9] }))
  client.ask({ kind: 'pause' })
  const { hash } = game.dump()
  for (const [edit, reason] of [
    [set(9, 'spin.speed', 1), '#9 is not alive'],
    [set(3, 'glow.power', 1), 'no trait "glow"'],
    [set(3, 'spin.constructor', 1), 'no prop "constructor"'],
    [set(3, 'spin.__proto__', {}), 'no prop "__proto__"'],
    [set(3, 'spin.speed', '1'), 'takes a finite number'],
    [set(3, 'spin.speed', NaN), 'takes a finite number'],
    [set(3, 'note.list', [[Infinity]]), 'takes a list'],
    [set(3, 'bob.phase', 1), 'is state'],
    [set(2, 'seat.player', 1), 'only the room seats'],
    [set(1, 'seat.player', 2), 'only the room seats'],
    [set(0, 'roomPlayers.numbers', [1]), 'only the room seats'],
    [set(2, 'route.points', []), 'hero of player 2'],
    [{ kind: 'route', id: 2, points: null }, 'hero of player 2'],
    [{ kind: 'delete', id: 2 }, 'hero of player 2'],
    [{ kind: 'remove', id: 2, trait: 'seat' }, 'no behaviour'],
    [{ kind: 'remove', id: 2, trait: 'walker' }, 'only its component'],
    [{ kind: 'add', id: 3, trait: 'spin' }, 'already has'],
    [{ kind: 'route', id: 1, points: [1, 2] }, 'x, y and z'],
    [{ kind: 'route', id: 1, points: [1e300, 0, 0] }, 'within 1000 km'],
    [{ kind: 'restore', id: 3 }, 'was not deleted'],
    [{ kind: 'close' }, 'no modal'],
  ])
    expect(client.edit(edit).error).toContain(reason)
  expect(client.ask({ kind: 'speed', speed: 101 }).error).toContain('from 0 to 100')
  expect(client.ask({ kind: 'step', ticks: 1e6 }).error).toContain('up to 100,000')
  expect(client.ask({ kind: 'keys', keys: ['no key'] }).error).toContain('is no key')
  expect(game.dump().hash).toBe(hash)
})

test('without allowEdits it takes only keys and a route for the own hero, and its journal stays short', async () => {
  const { game, join, entity } = await open({ allowEdits: false })
  const client = join()
  const edits = [set(3, 'spin.speed', 1), { kind: 'delete', id: 1 }, { kind: 'route', id: 2, points: null }]
  const clock = [{ kind: 'pause' }, { kind: 'resume' }, { kind: 'step', ticks: 1 }, { kind: 'speed', speed: 2 }]
  for (const body of [...edits.map((edit) => ({ kind: 'edit', edit })), ...clock])
    expect(client.ask({ ...body, allowEdits: true }).error).toBe(KEEPS_SETTINGS)
  for (let i = 0; i < 1200; i++) {
    client.tell({ kind: 'edit', edit: { kind: 'route', id: 1, points: [99, 0, 99] } })
    if (i % 200 === 0) pass(1000)
  }
  expect([entity(1).has(Route), game.journal.length]).toEqual([true, 199])
})

test('pause, step and speed act for everyone, and updates go on during a long step', async () => {
  const { game, join } = await open({ scene() {}, systems: [() => (time.workedMs += 1)] })
  const [one, two] = [join(), join()]
  one.ask({ kind: 'pause' })
  const paused = game.tickCount
  expect(two.all('status').at(-1)).toMatchObject({ paused: true, players: 2 })
  expect([one.ask({ kind: 'step', ticks: 5 }).value, game.tickCount]).toEqual([5, paused + 5])

  const updates = two.all('update').length
  one.tell({ kind: 'step', ticks: 100_000 })
  for (let i = 0; i < 50; i++) vi.advanceTimersToNextTimer()
  expect(two.all('update').length - updates).toBeGreaterThanOrEqual(9)
  two.ask({ kind: 'pause' })
  expect(one.all('answer').at(-1).value).toBe(game.tickCount - paused - 5)
  expect(game.tickCount).toBeLessThan(1000)

  one.ask({ kind: 'speed', speed: 3 })
  one.ask({ kind: 'resume' })
  const [tick, startMs] = [game.tickCount, Date.now() + time.workedMs]
  pass(1000)
  expect((game.tickCount - tick) / (Date.now() + time.workedMs - startMs)).toBeCloseTo(0.18, 2)
  expect(two.all('status').at(-1)).toMatchObject({ paused: false, speed: 3, tickMs: { mean: 1, worst: 1 } })
})

test.each([true, false])('errors are counted and the room goes on. With allowEdits %s', async (allowEdits) => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
  function broken(_, { tick }) {
    if (tick < 3) throw new Error('secret')
  }
  const { game, join } = await open({ systems: [broken], allowEdits })
  game.clock.onTick((_, tick) => broken(_, { tick: tick + 2 }))
  game.world.onAdd(Seat, () => broken(null, { tick: 0 }))
  const client = join()
  pass(500)
  const errors = allowEdits ? ['the room threw: secret', 'system "broken" threw: secret'] : []
  expect(client.all('status').at(-1)).toMatchObject({ errorCount: 5, errors })
  expect(game.tickCount).toBeGreaterThan(27)
})

test('a slow client is sent nothing, and then the whole world. One that keeps asking is cut off', async () => {
  const { join } = await open()
  const [slow, other] = [join(), join()]
  pass(100)
  slow.bufferedBytes = 1e6
  slow.got = []
  slow.tell({ kind: 'ping' })
  pass(1000)
  expect([slow.got, other.all('update').length]).toEqual([[], 22])
  slow.bufferedBytes = 0
  const fresh = join()
  pass(50)
  expect(slow.got).toEqual([...fresh.got.slice(1), { kind: 'answer', id: 1, error: '' }])

  slow.bufferedBytes = 1e6
  for (let i = 0; i < 1000; i++) slow.tell({ kind: 'ping' })
  expect(slow.terminate).not.toHaveBeenCalled()
  slow.tell({ kind: 'ping' })
  expect(slow.terminate).toHaveBeenCalled()
})

test('whatever is refused leaves the hash as it was, and nothing throws', async () => {
  const { game, room, join } = await open()
  const [client] = [join(), join()]
  client.ask({ kind: 'pause' })
  const anything = fc.anything({ withMap: true, withSet: true, withTypedArray: true, withBigInt: true })
  const mostly = (...values) =>
    fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...values) }, { weight: 1, arbitrary: anything })
  const edit = fc.record({
    kind: mostly('set', 'set', 'set', 'add', 'remove', 'route', 'restore', 'close'),
    id: mostly(0, 1, 2, 3, 3, 3, 4),
    trait: mostly('spin', 'bob', 'note', 'seat', 'transform', '__proto__'),
    field: mostly('speed', 'phase', 'at', 'list', 'text', 'player', 'x', '__proto__', 'toString'),
    value: fc.oneof(fc.double(), anything),
    points: fc.oneof(fc.array(fc.double()), anything),
  })
  const request = fc.record({
    id: mostly(1),
    kind: mostly('edit', 'edit', 'edit', 'edit', 'keys', 'speed', 'constructor', 'run'),
    edit: fc.oneof({ weight: 6, arbitrary: edit }, { weight: 1, arbitrary: anything }),
    keys: anything,
    speed: anything,
  })
  const bytes = fc.oneof(
    { weight: 8, arbitrary: request.map(encodeRequest) },
    { weight: 1, arbitrary: anything.map(encodeRequest) },
    { weight: 1, arbitrary: fc.uint8Array() },
  )
  const counts = { refused: 0, taken: 0 }
  fc.assert(
    fc.property(bytes, (sent) => {
      const { hash } = game.dump()
      client.got = []
      room.receive(1, sent)
      pass(50)
      const refused = client.all('answer').some(({ error }) => error)
      counts[refused ? 'refused' : 'taken']++
      if (refused) expect(game.dump().hash).toBe(hash)
    }),
    { numRuns: 600 },
  )
  expect(Math.min(counts.refused, counts.taken)).toBeGreaterThan(0)
  expect([client.ask({ kind: 'ping' }).error, Object.keys(Object.prototype)]).toEqual(['', []])
})
