// Rooms on loopback, with real sockets.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { trait } from 'koota'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Hero, Players, registerTrait, Seat, SpinTrait, Transform, Walker } from 'wirehud/engine'
import { Player, useWorld } from 'wirehud/game'
import { joinRoom, serveRoom } from 'wirehud/room'
import { installLine } from '../../../../console/remote/room/peers.ts'
import { decodeMessage, encodeRequest } from '../../../../engine/room/codec/index.ts'
import { isWholeUpdate } from '../../../../engine/room/codec/update-reader.ts'
import { KEEPS_SETTINGS } from '../../../../engine/room/messages.ts'
import { roomOf } from '../../../../engine/room/room-link.ts'

import { enter, post, rawJoin, reserve } from './raw-client.js'

/** The test's own limit ends a wait that hangs. That limit is longer when the line debugger records these tests. */
const until = (check) => vi.waitUntil(check, { timeout: 240_000, interval: 5 })
const all = ({ messages }, kind) => messages.map(decodeMessage).filter((message) => message.kind === kind)
const players = ({ game }) => game.world.get(Players).numbers

function scene(world) {
  world.spawn(Hero, Walker, Transform)
  world.spawn(Transform, SpinTrait)
}

async function serve(options) {
  const room = await serveRoom({ scene, port: 0, ...options })
  onTestFinished(room.close)
  return room
}

async function join({ url }) {
  const game = await joinRoom(url)
  onTestFinished(() => game.dispose())
  return { game, link: roomOf(game) }
}

test('a component is served with a hero for each player, whose seat outlasts a drop but not a closed page', async () => {
  function Arena() {
    const numbers = useWorld((world) => world.get(Players)?.numbers.join() ?? '1')
    return numbers.split(',').map((player) => player && <Player key={player} position={[2 * Number(player), 0]} />)
  }
  vi.stubEnv('ROOM_EDITS', '1')
  const room = await serve({ scene: Arena })
  vi.unstubAllEnvs()
  const seats = () => room.game.world.query(Hero).map((hero) => hero.get(Seat)?.player)
  const page = await rawJoin(room.url)
  await until(() => players(room).length === 1)
  const { game, link } = await join(room)
  expect([link.welcome.player, link.welcome.scene, seats()]).toEqual([2, 'Arena', [1, 2]])

  page.socket.close(1001)
  await until(() => players(room).length === 1)
  link.drop(0)
  await until(() => link.state === 'joined')
  await link.request({ kind: 'step', ticks: 3 })
  expect([link.welcome.player, seats(), game.dump().hash]).toEqual([2, [2], room.game.dump().hash])
  await link.leave()
  await until(() => seats().length === 0)
})

test('bad options, a second room and a port in use are refused, and leave nothing behind', async () => {
  const handlers = () => ['SIGINT', 'SIGTERM', 'uncaughtException'].map((name) => process.listenerCount(name))
  const before = handlers()
  const taken = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => taken.close())
  await once(taken, 'listening')
  const { port } = taken.address()
  for (const [options, reason] of [
    [{ port }, `port ${port} of 127.0.0.1: it is in use`],
    [{ port: '80' }, 'port takes a whole number'],
    [{ host: '' }, 'host takes an address'],
    [{ allowEdits: 'false' }, 'true or false'],
    [{ origins: ['*'] }, 'an origin is written as'],
    [{ scene: 'Meadow' }, 'scene takes a function'],
    [{ scene: () => <group /> }, 'a name with a capital'],
    [{ redis: 'localhost' }, 'redis takes a URL'],
  ])
    await expect(serve(options)).rejects.toThrow(reason)

  const [first, second] = await Promise.allSettled([serve(), serve()])
  expect(second.reason.message).toContain('already serves a room')
  expect(handlers()).toEqual(before)
  await first.value.close()
  expect(first.value.game.disposed).toBe(true)
  const again = await serve({ port: Number(new URL(first.value.url).port) })
  expect((await join(again)).link.welcome.player).toBe(1)
})

test('the docs have the install lines of the errors', () => {
  const lines = readFileSync('docs/rooms.md', 'utf8').match(/^npm install .*/gm)
  expect(lines).toEqual([installLine(['serveRoom', 'joinRoom']), installLine(['a room on Redis'])])
})

test('a foreign origin or name is refused, by the matchmaking and by the upgrade', async () => {
  const { url } = await serve({ origins: ['https://game.example/'], publicAddress: 'rooms.example' })
  const seat = await reserve(url)
  for (const headers of [
    ...[
      'https://evil.example',
      'http://game.example',
      'http://localhost.evil.example',
      'http://127.0.0.1.evil.example',
      'null',
    ].map((origin) => ({ origin })),
    { host: 'evil.example' },
  ]) {
    const refused = await reserve(url, { headers })
    expect([refused.status, refused.headers['access-control-allow-origin']]).toEqual([403, undefined])
    await expect(enter(url, seat, headers)).rejects.toThrow('403')
  }
  for (const origin of ['http://localhost:5173', 'http://[::1]:8080', 'https://game.example']) {
    const client = await rawJoin(url, { headers: { origin, host: 'rooms.example' } })
    await until(() => all(client, 'welcome').length > 0)
  }
})

test('matchmaking makes no second room, takes no options, and stops at 64 players', async () => {
  const room = await serve()
  const { url } = room
  for (const path of ['create/wirehud', 'joinOrCreate/other', 'joinById/x', 'constructor/wirehud'])
    expect((await post(url, path)).error).toContain('Join it with joinRoom')
  expect((await reserve(url, { body: ' '.repeat(5000) })).error).toContain('up to 4096 bytes')
  const client = await rawJoin(url, { body: '{"allowEdits":true,"__proto__":{"allowEdits":true}}' })
  client.send(encodeRequest({ id: 1, kind: 'pause' }))
  await until(() => all(client, 'answer').length > 0)
  expect([all(client, 'welcome')[0].allowEdits, all(client, 'answer')[0].error]).toEqual([false, KEEPS_SETTINGS])

  const seats = await Promise.all(Array.from({ length: 64 }, () => reserve(url)))
  expect(seats.map(({ error }) => error).filter(Boolean)).toEqual(['the room is full, with 64 players'])
  expect(new Set(seats.map(({ roomId }) => roomId).filter(Boolean)).size).toBe(1)
  for (const reconnectionToken of ['guess', '__proto__']) {
    const path = `reconnect/${seats.find(({ roomId }) => roomId).roomId}`
    expect((await post(url, path, { body: JSON.stringify({ reconnectionToken }) })).error).toContain('invalid')
  }
})

test('a malformed, oversized or too frequent message is refused, and the room goes on', async () => {
  const room = await serve({ allowEdits: true })
  const { game, link } = await join(room)
  const client = await rawJoin(room.url)
  const deep =
    '{"id":1,"kind":"edit","edit":{"kind":"set","id":2,"trait":"spin","field":"speed","value":{"a":{"__proto__":{}}}}}'
  const route = encodeRequest({ id: 1, kind: 'edit', edit: { kind: 'route', id: 1, points: null } })
  for (const bytes of [[], [255, 0], Buffer.from(deep), route]) client.send(bytes)
  for (let id = 1; id <= 600; id++) client.send(encodeRequest({ id, kind: 'ping' }))
  await until(() => all(client, 'answer').length === 604)
  expect([
    ...new Set(
      all(client, 'answer')
        .slice(1)
        .map(({ error }) => error),
    ),
  ]).toEqual(
    [/malformed/, /__proto__/, /hero of player 1/, /^$/, /240 requests a second/].map((text) =>
      expect.stringMatching(text),
    ),
  )
  for (let i = 0; i < 5000; i++) client.send([])
  expect(await client.closed).toBe(4002)

  const byName = [13, 0xab, ...Buffer.from('constructor')]
  for (const [frame, code] of [
    [[], 1006],
    [byName, 1006],
    [[17, 1], 1006],
    [[17, 0, ...Array(4097).fill(32)], 1009],
  ]) {
    const { socket, closed } = await rawJoin(room.url)
    socket.send(Buffer.from(frame))
    expect(await closed).toBe(code)
  }
  await link.request({ kind: 'step', ticks: 1 })
  expect(game.dump().hash).toBe(room.game.dump().hash)
})

test('a client that reads nothing holds up nobody, and catches up with a whole update', async () => {
  const Noise = trait({ text: '' })
  onTestFinished(registerTrait('noise', Noise))
  const room = await serve({ scene: (world) => world.add(Noise) })
  const [slow, other] = [await rawJoin(room.url), await rawJoin(room.url)]
  const wholes = (client) => all(client, 'update').filter(({ bytes }) => isWholeUpdate(bytes)).length
  await until(() => wholes(slow) === 1)
  slow.socket.pause()
  // It cannot hear the room's pings, and on a slow machine would count as dropped before the end.
  const pongs = setInterval(() => slow.socket.pong(), 500)
  onTestFinished(() => clearInterval(pongs))
  // More than the system's own buffers take.
  for (const letter of 'abcd') {
    const before = other.messages.length
    room.game.world.set(Noise, { text: letter.repeat(4e6) })
    await until(() => other.messages.slice(before).some(({ length }) => length > 4e6))
  }
  room.game.world.set(Noise, { text: '' })
  slow.socket.resume()
  await until(() => wholes(slow) > 1)
  expect(slow.messages.filter(({ length }) => length > 4e6).length).toBeLessThan(4)
})
