// Headless replicas of a served room: in this process, in a held page, and in a process of their own.
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { createHeadlessGame, entityById, Hero, SpinTrait, Transform, Walker } from 'wirehud/engine'
import { joinRoom, serveRoom } from 'wirehud/room'
import { initScript, QUIET_BINDING } from '../../dist/console/remote/driver/init-script.js'
import { connectReplica } from '../../dist/engine/room/replica/index.js'
import { roomOf } from '../../dist/engine/room/room-link.js'
import { expect, test } from './fixture.js'

function yard(world) {
  world.spawn(Hero, Walker, Transform)
  world.spawn(Transform, SpinTrait)
}

const serve = (options) => serveRoom({ scene: yard, port: 0, allowEdits: true, ...options })

let room
const games = []
test.beforeEach(async () => {
  room = await serve()
})
test.afterEach(async () => {
  for (const game of games.splice(0)) game.dispose()
  await room.close()
})

async function join(url) {
  const game = await joinRoom(url)
  games.push(game)
  return { game, link: roomOf(game) }
}

test('a replica walks its hero, keeps its number over a drop, and joins a restarted room anew @long', async () => {
  const first = await join(room.url)
  const { game, link } = await join(room.url.replace('ws:', 'http:'))
  await link.request({ kind: 'pause' })
  first.game.input.hold('d')
  await first.link.request({ kind: 'step', ticks: 30 })
  expect(first.game.dump()).toEqual(room.game.dump())
  expect(first.game.dump().entities[1].transform.x).toBeCloseTo(3, 0)
  await expect(connectReplica(game, room.url)).rejects.toThrow('already a replica')

  // The number 1 is then free, so only its kept seat gives it 2 room.
  await first.link.leave()
  const spinner = entityById(game.world, 2)
  link.drop(0)
  await expect.poll(() => link.state).toBe('joined')
  expect([link.welcome.player, game.dump()]).toEqual([2, room.game.dump()])

  await room.close()
  await expect.poll(() => link.problem).toContain('no room answers there')
  room = await serve({ port: Number(new URL(room.url).port), seed: 9 })
  await expect.poll(() => link.state).toBe('joined')
  await link.request({ kind: 'pause' })
  expect([link.welcome.player, game.seed, link.problem, game.dump()]).toEqual([1, 9, '', room.game.dump()])
  expect(entityById(game.world, 2)).toBe(spinner)

  const other = await createHeadlessGame({ scene: function cave() {} })
  games.push(other)
  await expect(connectReplica(other, room.url)).rejects.toThrow('runs the scene "yard", and this game has "cave"')
})

test('a page whose time and loads are held joins, hears its room and comes back after a drop @long', async ({
  page,
}) => {
  await page.exposeFunction(QUIET_BINDING, () => 0)
  await page.addInitScript({ content: initScript() })
  await page.goto('/test/browser/replica.html?hud.hold')
  await page.waitForFunction(() => window.wirehud)
  const outcome = await page.evaluate(async (url) => {
    await wirehud.ready
    // A proxy's text has no name.
    const isHooked = !String(fetch).includes('fetch')
    let timerRan = false
    setTimeout(() => (timerRan = true), 20)
    const game = await window.joinRoom(url)
    const link = window.roomOf(game)
    const update = () => new Promise((resolve) => link.updated.listen(resolve))
    link.lagMs = 40
    await update()
    link.drop(50)
    await update()
    await link.request({ kind: 'step', ticks: 5 })
    return { isHooked, timerRan, player: link.welcome.player, problem: link.problem, dump: game.dump() }
  }, room.url)
  expect(outcome).toEqual({ isHooked: true, timerRan: false, player: 1, problem: '', dump: room.game.dump() })
})

test('Node exits once its replicas have left, also in a drop or with a request on its way @long', async () => {
  const script = `
    import { joinRoom } from 'wirehud/room'
    import { roomOf } from './dist/engine/room/room-link.js'
    const games = [await joinRoom('${room.url}'), await joinRoom('${room.url}'), await joinRoom('${room.url}')]
    const [left, dropped, asking] = games.map(roomOf)
    await left.leave()
    dropped.drop(600_000)
    asking.lagMs = 10_000
    asking.request({ kind: 'step', ticks: 100_000 }).catch((error) => console.log(error.message))
    games[1].dispose()
    games[2].dispose()`
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], {
    timeout: 120_000,
  })
  expect(stdout).toBe("the room's answer was lost: the game was disposed\n")
})
