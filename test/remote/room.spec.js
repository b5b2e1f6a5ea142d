// `wirehud room` and `serveRoom`, as processes.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { delimiter, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { expect } from '@playwright/test'
import { joinRoom } from 'wirehud/room'
import { roomOf } from '../../dist/engine/room/room-link.js'
import { post, reserve } from '../engine/room/server/raw-client.js'
import { BIN, exec, test as base, wirehud } from './command.js'

const SCENE = ['--scene', 'test/remote/room-scene.js']
/** .ci/install.mjs puts Redis in the second, where the machine has none. */
const PATH = [process.env.PATH, resolve('node_modules/.redis/bin')].join(delimiter)

const test = base.extend({
  /** Starts a program, and resolves at the first line of its output that matches. */
  // oxlint-disable-next-line no-empty-pattern
  start: async ({}, use) => {
    const children = []
    await use(async (file, args, pattern) => {
      const child = spawn(file, args, { env: { ...process.env, PATH }, stdio: ['ignore', 'pipe', 'inherit'] })
      children.push(child)
      const exited = once(child, 'exit')
      const end = async (signal) => (child.kill(signal), (await exited)[0])
      for await (const line of createInterface(child.stdout)) {
        if (pattern.test(line)) return { line, end, pid: child.pid }
      }
      throw new Error(`${file} ended with ${(await exited)[0]}`)
    })
    for (const child of children) child.kill('SIGKILL')
  },
  serve: ({ start }, use) =>
    use(async (...args) => {
      const { line, end } = await start(process.execPath, [BIN, 'room', '--port', '0', '--json', ...args], /./)
      return { ...JSON.parse(line), end }
    }),
  // oxlint-disable-next-line no-empty-pattern
  join: async ({}, use) => {
    const games = []
    await use(async ({ url }) => {
      const game = await joinRoom(url)
      games.push(game)
      return { game, link: roomOf(game) }
    })
    for (const game of games) game.dispose()
  },
})

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return String(port)
}

/** A script that closes a room with a client of each awkward kind in it. `meanwhile` runs before that. */
function closeRoom(options, meanwhile = '') {
  const script = `
    import { serveRoom } from 'wirehud/room'
    import { post, rawJoin, reserve } from './test/engine/room/server/raw-client.js'
    const room = await serveRoom(${JSON.stringify({ port: 0, ...options })})
    const [dropped, deaf] = [await rawJoin(room.url), await rawJoin(room.url)]
    dropped.socket.terminate()
    await reserve(room.url)
    await rawJoin(room.url)
    deaf.socket.pause()
    ${meanwhile}
    await room.close()
    deaf.socket.terminate()
    // Colyseus's last timer is of one second. This one runs only if something else has kept Node running.
    setTimeout(() => (console.log(process.getActiveResourcesInfo()), process.exit(1)), 10_000).unref()`
  return exec(process.execPath, ['--input-type=module', '-e', script])
}
const SILENT_END = { code: 0, stdout: '', stderr: '' }

function startRedis(start, port, folder) {
  const options = ['--bind', '127.0.0.1', '--port', port, '--dir', folder, '--requirepass', 'p@ss']
  return start('redis-server', options, /Ready to accept/)
}
const redisUrl = (port) => `redis://:p%40ss@127.0.0.1:${port}/1`

const setSpeed = (value) => ({ kind: 'edit', edit: { kind: 'set', id: 1, trait: 'spin', field: 'speed', value } })
const speedIn = ({ game }) => game.dump().entities[1].spin.speed

test('wirehud room serves a scene file with its flags, and ends on SIGINT @long', async ({ serve, join }) => {
  const origin = 'https://game.example'
  const room = await serve(...SCENE, '--seed', '9', '--allow-edits', '--origin', origin)
  expect(room).toMatchObject({ ok: true, url: expect.stringMatching(/^ws:\/\/127\.0\.0\.1:\d+$/), allowEdits: true })
  const client = await join(room)
  expect(client.link.welcome).toMatchObject({ seed: 9, tickRate: 30 })
  expect([await client.link.request(setSpeed(99)), speedIn(client)]).toEqual([20, 20])
  expect((await reserve(room.url, { headers: { origin } })).status).toBe(200)
  expect(await room.end('SIGINT')).toBe(0)
})

test('wirehud room serves a component, and names a port in use and a Redis that is not there @long', async ({
  serve,
  join,
}) => {
  const room = await serve('--scene', 'samples/coins/meadow.tsx')
  const { game, link } = await join(room)
  expect([link.welcome.allowEdits, Object.values(game.dump().entities).filter(({ seat }) => seat).length]).toEqual([
    false,
    1,
  ])
  const port = await freePort()
  for (const { args, reason } of [
    { args: ['--port', new URL(room.url).port], reason: 'it is in use' },
    {
      args: ['--port', '0', '--redis', `redis://:secret@127.0.0.1:${port}`],
      reason: `Redis at 127.0.0.1:${port} cannot be used`,
    },
  ]) {
    const { code, stderr } = await wirehud(['room', ...SCENE, ...args])
    expect([code, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^wirehud: .*${reason}.*\n$`))])
    expect(stderr).not.toContain('secret')
  }
})

test('on one Redis, the clients of two processes meet, outlast an outage, and move on from a crash @long', async ({
  start,
  serve,
  join,
  folder,
}) => {
  const port = await freePort()
  const redis = await startRedis(start, port, folder)
  const args = [...SCENE, '--allow-edits', '--redis', redisUrl(port)]
  const [first, second] = await Promise.all([serve(...args), serve(...args)])
  const wrong = await wirehud(['room', ...SCENE, '--port', '0', '--redis', `redis://:wrong@127.0.0.1:${port}`])
  expect([wrong.code, wrong.stderr]).toEqual([1, expect.stringContaining('WRONGPASS')])

  const [one, two] = await Promise.all([join(first), join(second)])
  expect(new Set([one, two].map(({ link }) => link.welcome.player))).toEqual(new Set([1, 2]))
  await one.link.request(setSpeed(7))
  await expect.poll(() => speedIn(two)).toBe(7)

  await redis.end('SIGTERM')
  await expect.poll(async () => (await post(first.url, '')).error).toContain('lost its Redis')
  await two.link.request(setSpeed(8))
  await expect.poll(() => speedIn(one)).toBe(8)
  const again = await startRedis(start, port, folder)
  await expect
    .poll(async () => [(await reserve(first.url)).status, (await reserve(second.url)).status])
    .toEqual([200, 200])
  expect(speedIn(await join(second))).toBe(8)

  const { publicAddress } = await reserve(first.url)
  const [holder, spare, client] = first.url.endsWith(publicAddress) ? [first, second, two] : [second, first, one]
  await holder.end('SIGKILL')
  await expect.poll(() => speedIn(client)).toBe(2)
  await again.end('SIGTERM')
  expect(await spare.end('SIGINT')).toBe(0)
})

test('serveRoom prints nothing, and close lets Node exit: alone, on Redis, and with Redis gone @long', async ({
  start,
  folder,
}) => {
  expect(await closeRoom({})).toEqual(SILENT_END)
  const port = await freePort()
  const { pid } = await startRedis(start, port, folder)
  expect(await closeRoom({ redis: redisUrl(port) })).toEqual(SILENT_END)
  const outage = `process.kill(${pid}); while (!(await post(room.url, "")).error.includes("Redis"));`
  expect(await closeRoom({ redis: redisUrl(port) }, outage)).toEqual(SILENT_END)
})
