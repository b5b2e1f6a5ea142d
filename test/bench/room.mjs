// The room's rows of `npm run bench`: a room in this process, and its clients in another. Runs alone, on the built package.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as delay } from 'node:timers/promises'
import { Body, Hero, Transform, Velocity, Walker } from 'wirehud/engine'
import { serveRoom } from 'wirehud/room'

const HEROES = 32
const WARM_MS = 3000
const MEASURED_MS = 10_000

function scene(world) {
  world.spawn(Transform({ y: -0.5 }), Body({ kind: 'fixed', width: 400, depth: 400 }))
  for (let i = 0; i < HEROES; i++) world.spawn(Hero, Walker, Transform({ x: 3 * i, y: 0.1 }))
  for (let i = 0; i < 1000; i++) world.spawn(Transform({ x: i }), ...(i < 100 ? [Velocity({ x: 1, z: 1 })] : []))
}

async function measure(count) {
  const { url, game, close } = await serveRoom({ scene, port: 0 })
  const clients = fork(new URL('room-clients.mjs', import.meta.url), [url, count])
  async function ask() {
    clients.send('report')
    return (await once(clients, 'message'))[0]
  }
  await once(clients, 'message')
  await delay(WARM_MS)
  await ask()
  const start = { ms: performance.now(), tick: game.tickCount, cpu: process.cpuUsage() }
  await delay(MEASURED_MS)
  const seconds = (performance.now() - start.ms) / 1000
  const ticks = game.tickCount - start.tick
  const { user, system } = process.cpuUsage(start.cpu)
  const report = await ask()
  clients.kill()
  await close()
  return {
    'ticks a second': (ticks / seconds).toFixed(1),
    'tick ms, mean / worst': `${report.meanTickMs.toFixed(2)} / ${report.worstTickMs.toFixed(1)}`,
    'updates a second, worst client': report.updatesPerSecond.toFixed(1),
    'kB an update': (report.updateBytes / 1000).toFixed(1),
    'of one core': `${((user + system) / seconds / 1e4).toFixed(0)}%`,
  }
}

console.log(
  `A room of 1,000 entities of which 100 move, and ${HEROES} heroes. The goal is 60 ticks a second with 32 clients`,
)
console.table({ '1 client': await measure(1), '32 clients': await measure(32) })
