// The engine's rows of `npm run bench`. They run in Node, on the built package.
import { Mesh, Raycaster, SphereGeometry, Vector3 } from 'three'
import { Prompt } from '../../dist/console/prompt.js'
import { Variables } from '../../dist/console/variables.js'
import { addVariableVerbs } from '../../dist/console/verbs/variables.js'
import { Storage } from '../../dist/engine/base/storage.js'
import { frameDrawn } from '../../dist/engine/devtools/frame.js'
import { pickTrees } from '../../dist/engine/devtools/pick.js'
import {
  attachDevtools,
  BobTrait,
  Body,
  ClockScheduler,
  createHeadlessGame,
  devtools,
  SpinTrait,
  Transform,
  Velocity,
} from '../../dist/engine/index.js'
import { nextTask, REAL_TIMERS } from '../../dist/engine/time/real-time.js'
import { HeldTimers } from '../../dist/overlay-gl/page-time/held-timers.js'
import { VirtualClock } from '../../dist/overlay-gl/page-time/virtual-clock.js'
import { median } from './timing.mjs'

const store = devtools.getState
const table = {}
const row = (title, measured, goal = '') => (table[title] = { measured, goal })

const MOVERS = (world, i) => world.spawn(Transform({ x: i }), Velocity({ x: 1, z: i % 7 }), SpinTrait, BobTrait)
/** They bounce without loss, so none sleeps. */
const BODIES = (world, i) =>
  i === 0
    ? world.spawn(Transform({ y: -1 }), Body({ kind: 'fixed', width: 200, depth: 200, bounce: 1 }))
    : world.spawn(Transform({ x: (i % 32) * 2, y: 1 + (i % 5), z: (i >> 5) * 2 }), Body({ shape: 'ball', bounce: 1 }))
const gameOf = (count, spawn = MOVERS) =>
  createHeadlessGame({ scene: (world) => Array.from({ length: count }, (_, i) => spawn(world, i)) })

function timed(work, times = 1) {
  const start = performance.now()
  for (let i = 0; i < times; i++) work()
  return (performance.now() - start) / times
}

/** The median of each side. They take turns, so that a busy spell of the machine falls on all. */
function inTurns(rounds, ...sides) {
  const times = Array.from({ length: rounds + 3 }, () => sides.map((side) => side())).slice(3)
  return sides.map((_, i) => median(times.map((round) => round[i])))
}

async function heldBytes() {
  for (let i = 0; i < 2; i++) await new Promise((resolve) => setTimeout(resolve, 50, gc()))
  return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers
}

async function growth() {
  ;(await gameOf(1000)).dispose()
  const [games, bytes] = [[], []]
  for (const count of [1000, 10_000]) {
    const before = await heldBytes()
    games.push(await gameOf(count))
    games.at(-1).clock.step()
    bytes.push((await heldBytes()) - before)
  }
  const WORK = {
    tick: [200, (game) => game.clock.step()],
    dump: [30, () => store().dump()],
    'tree from nothing': [30, (game) => ((game.sceneName += '.'), store().tree)],
    'tree after a spawn': [100, (game) => (game.world.spawn().destroy(), store().tree)],
  }
  for (const [name, [times, work]] of Object.entries(WORK)) {
    const [small, large] = inTurns(
      15,
      ...games.map(
        (game, i) => () => (attachDevtools(game), work(game), timed(() => work(game), times / (i ? 10 : 1))),
      ),
    )
    row(
      `${name}, 1,000 and 10,000 entities`,
      `${small.toFixed(3)} ms, ${large.toFixed(2)} ms: ${(large / small).toFixed(1)}×`,
      '11×',
    )
  }
  row(
    'memory, 1,000 and 10,000 entities',
    `${bytes.map((size) => `${(size / 1e6).toFixed(2)} MB`).join(', ')}: ${(bytes[1] / bytes[0]).toFixed(1)}×`,
    '11×',
  )
  for (const game of games) game.dispose()
}

async function storeOverhead() {
  const game = await gameOf(1000)
  const attached = () => {
    const detach = attachDevtools(game)
    const ms = timed(() => (game.clock.advance(1 / 60), frameDrawn()), 100)
    return (detach(), ms)
  }
  const [bare, watched] = inTurns(200, () => timed(() => game.clock.advance(1 / 60), 100), attached)
  row(
    'the store on a tick, edit mode off',
    `${bare.toFixed(4)} ms to ${watched.toFixed(4)} ms: ${(100 * (watched / bare - 1)).toFixed(1)}%`,
    '2%',
  )
  game.dispose()
}

async function picking() {
  const game = await createHeadlessGame()
  const mesh = new Mesh(new SphereGeometry(1, 1000, 501))
  game.setObject(game.world.spawn(Transform), mesh)
  attachDevtools(game)
  await pickTrees.load()
  let turn = 0
  const ray = () => new Raycaster(new Vector3(Math.sin(++turn) / 2, Math.cos(3 * turn) / 2, 5), new Vector3(0, 0, -1))
  const pick = () => store().pickEntity(game.world, ray()) ?? process.exit(1)
  const build = timed(pick)
  const [three, ours] = inTurns(
    9,
    () => timed(() => ray().intersectObject(mesh)),
    () => timed(pick, 100),
  )
  row(
    'a pick in a million triangles',
    `${three.toFixed(1)} / ${ours.toFixed(3)} ms = ${(three / ours).toFixed(0)}×, after a build of ${build.toFixed(0)} ms`,
    '50×',
  )
  game.dispose()
}

async function recording(title, spawn) {
  const game = await gameOf(1000, spawn)
  attachDevtools(game)
  const ticks = (editing) => () => (store().setEditing(editing), timed(() => game.clock.step(), 100))
  const [off, on] = inTurns(9, ticks(false), ticks(true))
  store().setEditing(false)
  const before = await heldBytes()
  store().setEditing(true)
  store().step(10)
  const held = (await heldBytes()) - before
  row(
    `recording 1,000 ${title}`,
    `${off.toFixed(2)} + ${(on - off).toFixed(2)} ms a tick, ${(held / 1e6).toFixed(0)} MB`,
    '1 ms, 64 MB',
  )
  const slowest = () =>
    Math.max(
      ...Array.from({ length: 20 }, (_, i) => timed(() => (void store().rewind(store().recordedFrames - 2 - i), 0))),
    )
  const early = slowest()
  store().step(120)
  row(
    `the slowest of 20 rewinds of ${title}`,
    `${early.toFixed(0)} ms, and ${slowest().toFixed(0)} ms two minutes later`,
    '100 ms',
  )
  game.dispose()
}

/** `work` returns the milliseconds for a count. The small side runs ten times, so that it collects its own garbage too. */
async function growthRow(title, rounds, work) {
  const times = []
  for (let round = 0; round < rounds + 2; round++) {
    let small = 0
    for (let i = 0; i < 10; i++) small += (await work(1000)) / 10
    times.push([small, await work(10_000)])
  }
  const [small, large] = [0, 1].map((side) => median(times.slice(2).map((pair) => pair[side])))
  row(title, `${small.toFixed(1)} ms, ${large.toFixed(0)} ms: ${(large / small).toFixed(1)}×`, '11×')
}

/** One step of the page's time, in which every timer falls due. */
async function timerGrowth() {
  globalThis[REAL_TIMERS] = { setTimeout, clearTimeout }
  const stepOver = async (count) => {
    const clock = new VirtualClock()
    clock.startAt(0, 0)
    const timers = new HeldTimers(clock)
    const undos = timers.install()
    for (let i = 0; i < count; i++) setTimeout(() => {}, 5 + ((i * 7919) % 1000) / 100)
    for (const undo of undos) undo()
    const start = performance.now()
    await timers.runUpTo(1000 / 60, nextTask)
    return performance.now() - start
  }
  await growthRow('a step over 1,000 and 10,000 timers', 11, stepOver)
}

async function schedulerGrowth() {
  await growthRow('a second of 1,000 and 10,000 scheduled timers', 41, (count) => {
    const scheduler = new ClockScheduler()
    for (let i = 0; i < count; i++) scheduler.scheduleEvery(0.1 + ((i * 7919) % 1000) / 1000, () => {})
    return timed(() => scheduler.advance(1 / 60), 60) * 60
  })
}

/** Declares persisted variables, sets each, and types `reset all`. */
async function variableGrowth() {
  const work = async (count) => {
    const items = new Map()
    const store = { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) }
    const storage = new Storage(() => store, 'wirehud', console.error)
    const prompt = new Prompt({ busy: () => false, ran() {} }, storage)
    const variables = new Variables(prompt.verbs, storage, { changed() {}, notice() {} })
    addVariableVerbs(prompt.verbs, variables)
    const start = performance.now()
    for (let i = 0; i < count; i++)
      variables.add({ name: `v${i}`, type: 'number', default: 0, persist: true }).variable.set(1)
    storage.flush()
    await prompt.run('reset all')
    const ms = performance.now() - start
    if (items.get('wirehud.variables') !== '{"version":1,"data":{}}') throw new Error('reset all was not stored')
    return ms
  }
  await growthRow('1,000 and 10,000 variables: declare, set, reset all', 21, work)
}

await growth()
await timerGrowth()
await schedulerGrowth()
await variableGrowth()
await storeOverhead()
await picking()
await recording('moving entities', MOVERS)
await recording('awake bodies', BODIES)
console.log(`Engine: Node ${process.versions.node}`)
console.table(table)
