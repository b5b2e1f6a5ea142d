// A replica's link, to a room that the test plays itself, on fake timers.
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { createHeadlessGame, entityById, Transform, Velocity } from 'wirehud/engine'
import { pageLog } from '../../../engine/log/page-log.ts'
import { decodeRequest, encodeMessage, UpdateWriter } from '../../../engine/room/codec/index.ts'
import { PROTOCOL } from '../../../engine/room/messages.ts'
import { Link } from '../../../engine/room/replica/link.ts'
import { roomOf } from '../../../engine/room/room-link.ts'

vi.mock('../../../engine/base/real-now.ts', () => ({ realNow: () => performance.now() }))
beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }))
afterEach(() => void vi.useRealTimers())

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms)
const WELCOME = {
  kind: 'welcome',
  protocol: PROTOCOL,
  player: 1,
  scene: 'Yard',
  seed: 7,
  tickRate: 30,
  allowEdits: true,
}
const STATUS = { kind: 'status', tick: 0, paused: true, speed: 1, hold: '', players: 1, errorCount: 0 }

async function headless(options) {
  const game = await createHeadlessGame(options)
  onTestFinished(() => game.dispose())
  return game
}

class PlayedRoom {
  welcome = WELCOME
  /** Why a dial fails, or ''. */
  refusal = ''
  answers = true
  /** All requests but pings. */
  heard = []
  /** The token of each dial, and how each wire ended. */
  calls = []
  events = null

  constructor(game) {
    this.game = game
    this.writer = new UpdateWriter(game)
  }

  say(message) {
    this.events?.message(encodeMessage(message))
  }

  update() {
    this.game.runTick()
    this.say({ kind: 'update', bytes: this.writer.changes() })
  }

  dial = async (events, token) => {
    this.calls.push(`dial ${token}`)
    if (this.refusal) throw new Error(this.refusal)
    setTimeout(() => this.#greet(events))
    const end = (how) => {
      this.calls.push(how)
      this.events = null
    }
    return { token: 'seat', send: (bytes) => this.#hear(bytes), cut: () => end('cut'), leave: async () => end('leave') }
  }

  #greet(events) {
    if (!this.answers) return
    this.events = events
    this.say(this.welcome)
    this.update()
    this.say(STATUS)
    this.say({ kind: 'update', bytes: this.writer.whole() })
  }

  #hear(bytes) {
    const request = decodeRequest(bytes)
    if (request.kind !== 'ping') this.heard.push(request)
    const error = request.kind === 'edit' ? 'no edits' : ''
    if (request.id && this.answers) this.say({ kind: 'answer', id: request.id, error, value: request.ticks })
  }
}

async function dialled(options, setUp = () => {}) {
  const room = new PlayedRoom(await headless({ scene: (world) => world.spawn(Transform, Velocity({ x: 1 })) }))
  const game = await headless(options)
  setUp(room, game)
  const link = new Link(game, 'ws://room', room.dial)
  const outcome = link.joined.catch((error) => error.message)
  await pass()
  return { room, game, link, outcome }
}

function logged() {
  const lines = []
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const listener = ({ text }) => lines.push(text)
  pageLog.listeners.add(listener)
  onTestFinished(() => {
    pageLog.listeners.delete(listener)
    const printed = warn.mock.calls.flat()
    warn.mockRestore()
    expect(printed).toEqual(lines)
  })
  return lines
}

test("a replica takes the room's settings, runs nothing itself, and tells of each update", async () => {
  const system = vi.fn()
  const { room, game, link } = await dialled({ systems: [system] })
  expect([roomOf(game), link.state, link.problem, link.status]).toEqual([link, 'joined', '', STATUS])
  expect([game.sceneName, game.seed, game.clock.tickDuration]).toEqual(['Yard', 7, 1 / 30])
  game.clock.advance(0.2)
  game.clock.step()
  expect([game.dump(), system.mock.calls, game.physics.steps]).toEqual([room.game.dump(), [], 0])
  expect(() => game.restart()).toThrow('a replica cannot restart')

  const order = []
  const note = (name) => () => order.push(`${name} ${game.tickCount}`)
  game.observers = [{ before: note('before'), after: note('after') }]
  game.watchers.add(note('watcher'))
  link.updating.listen(note('updating'))
  link.updated.listen(note('updated'))
  room.update()
  expect(order.splice(0)).toEqual(['updating 1', 'before 1', 'watcher 2', 'after 2', 'updated 2'])
  room.say({ kind: 'update', bytes: room.writer.changes() })
  expect(order).toEqual(['updating 2', 'watcher 2', 'updated 2'])
})

test('keys are sent as they change, a tap too, and none while muted', async () => {
  const { room, game, link } = await dialled()
  const after = async (work) => {
    work()
    await pass(100)
    return room.heard.splice(0).map(({ keys, kind }) => keys ?? kind)
  }
  expect(await after(() => game.input.hold('w'))).toEqual([['KeyW']])
  expect(await after(() => game.input.tap('space'))).toEqual([['KeyW', 'Space'], ['KeyW']])
  expect(await after(() => link.drop(0))).toEqual([['KeyW']])
  expect(await after(() => (game.input.muted = true))).toEqual([[]])
  expect(await after(() => game.input.hold('a'))).toEqual([])
  game.input.muted = false
  expect(await after(() => link.request({ kind: 'step', ticks: 1 }))).toEqual([['KeyA'], 'step'])
})

test('an edit is sent and never written, and no request hangs', async () => {
  const lines = logged()
  const { room, game, link } = await dialled()
  const edit = { kind: 'set', id: 1, trait: 'transform', field: 'y', value: 5 }
  game.edit(edit)
  await pass()
  expect([room.heard[0].edit, game.dump().hash]).toEqual([edit, room.game.dump().hash])
  room.say({ kind: 'answer', id: 0, error: 'too many' })
  expect(lines).toEqual(['An edit was not made: no edits', 'The room refused a message: too many'])
  expect(await link.request({ kind: 'step', ticks: 3 })).toBe(3)
  const long = { kind: 'edit', edit: { ...edit, value: 'a'.repeat(5000) } }
  await expect(link.request(long)).rejects.toThrow('a request takes up to 4,096 bytes')

  room.answers = false
  const failure = () => link.request({ kind: 'pause' }).catch((error) => error.message)
  const unanswered = failure()
  for (let i = 0; i < 16; i++) {
    room.update()
    await pass(1000)
  }
  expect([await unanswered, link.stats().roundTripMs]).toEqual(['the room did not answer in 15 s', null])
  const cutOff = failure()
  room.events.closed()
  expect(await cutOff).toBe("the room's answer was lost: the connection closed")
  expect(await failure()).toBe('the room cannot be reached: the connection closed')
})

test('lag holds messages both ways and in order, and the stats count them', async () => {
  const { room, game, link } = await dialled()
  expect(() => (link.lagMs = NaN)).toThrow('lag takes milliseconds from 0 to 10,000')
  link.lagMs = 200
  void link.request({ kind: 'pause' })
  room.update()
  await pass(99)
  link.lagMs = 0
  void link.request({ kind: 'resume' })
  room.update()
  expect([room.heard, game.tickCount]).toEqual([[], 1])
  await pass(1)
  expect([room.heard.map(({ kind }) => kind), game.tickCount, link.state]).toEqual([['pause', 'resume'], 3, 'joined'])

  link.lagMs = 60
  for (let i = 0; i < 40; i++) {
    room.update()
    await pass(50)
  }
  const stats = link.stats()
  expect(stats).toMatchObject({ roundTripMs: 60, updateAgeMs: 20, updatesPerSecond: 20 })
  // A name, a mark, two empty lists of ids, seven columns' marks, a mask and a number.
  expect(stats.traits).toEqual([{ name: 'transform', bytesPerSecond: 20 * (10 + 1 + 2 + 7 + 1 + 8) }])
  expect(stats.bytesInPerSecond).toBeGreaterThan(stats.traits[0].bytesPerSecond)
  expect(stats.bytesOutPerSecond).toBe(2 * '{"kind":"ping","id":5}'.length)
})

test('it comes back with its seat and its entities after a drop, a bad message and a silence', async () => {
  const { room, game, link } = await dialled()
  const entity = entityById(game.world, 1)
  const states = []
  link.changed.listen(() => states.push(`${link.state} ${link.problem}`))
  const expectBack = async (ms, reason) => {
    await pass(ms)
    expect(states[0]).toContain(`reconnecting ${reason}`)
    expect([states.at(-1), room.calls.slice(-2)]).toEqual(['joined ', ['cut', 'dial seat']])
    expect([game.dump(), entityById(game.world, 1)]).toEqual([room.game.dump(), entity])
    states.length = 0
  }
  link.drop(300)
  room.update()
  await pass(299)
  expect([link.state, game.tickCount]).toEqual(['reconnecting', 1])
  await expectBack(5, 'the connection was dropped')

  room.game.runTick()
  room.say({ kind: 'update', bytes: room.writer.changes().subarray(0, -1) })
  expect(game.tickCount).toBe(room.game.tickCount - 1)
  await expectBack(5, 'a message from the room could not be read')

  room.events = null
  await expectBack(16_000, 'the room has fallen silent')
})

test('it gives up on a room that stays away, or that comes back with another scene', async () => {
  const lines = logged()
  const { room, link } = await dialled()
  room.refusal = 'nobody there'
  room.events.closed()
  await pass(119_000)
  expect([link.state, link.problem]).toEqual(['reconnecting', 'nobody there'])
  expect(room.calls.length).toBeLessThan(70)
  await pass(4000)
  expect([link.state, vi.getTimerCount()]).toEqual(['closed', 0])
  expect(lines[0]).toContain('has been gone for 120 s (nobody there)')

  const other = await dialled()
  other.room.welcome = { ...WELCOME, scene: 'Cave' }
  other.link.drop(0)
  await pass(5)
  expect([other.link.state, other.room.calls.at(-1)]).toEqual(['closed', 'leave'])
  expect(other.link.problem).toContain('runs the scene "Cave", and this game has "Yard"')
})

test.each([
  ['speaks protocol 2, and this game speaks 1', (room) => (room.welcome = { kind: 'welcome', protocol: 2 })],
  ['runs the scene "Yard", and this game has "Cave"', (_, game) => (game.sceneName = 'Cave')],
  ['claims 0 ticks a second', (room) => (room.welcome = { ...WELCOME, tickRate: 0 })],
  ['cannot join a room at ws://room: it is full', (room) => (room.refusal = 'it is full')],
  ['has not answered in 15 s', (room) => (room.answers = false)],
])('a refused join leaves the game its own: %s', async (reason, setUp) => {
  const { game, outcome } = await dialled({}, setUp)
  await pass(15_000)
  expect(await outcome).toContain(reason)
  game.world.spawn(Transform)
  game.clock.step()
  expect([roomOf(game), game.tickCount, vi.getTimerCount()]).toEqual([undefined, 1, 0])
})

test('disposing of the game leaves the room and no timer, also in an update and in a drop', async () => {
  const { room, game, link } = await dialled()
  link.lagMs = 100
  link.updating.listen(() => game.dispose())
  room.update()
  await pass(50)
  expect([link.state, room.calls.at(-1), vi.getTimerCount()]).toEqual(['closed', 'leave', 0])

  const dropped = await dialled()
  dropped.link.drop(1000)
  dropped.game.dispose()
  expect([dropped.link.state, vi.getTimerCount()]).toEqual(['closed', 0])
  expect(() => dropped.link.drop(0)).toThrow('the game was disposed')
})

test('a trait that the page keeps changing gets one warning, between updates and during them', async () => {
  const lines = logged()
  const { room, game } = await dialled()
  const entity = entityById(game.world, 1)
  for (let i = 0; i < 3; i++) {
    entity.set(Velocity, { y: 1 })
    room.update()
    const stop = game.world.onChange(Transform, () => entity.set(Velocity, { z: 1 }))
    room.update()
    stop()
    room.update()
  }
  expect(lines).toEqual([
    expect.stringContaining('This page changed the trait "velocity"'),
    expect.stringContaining('differs in "velocity"'),
  ])
})
