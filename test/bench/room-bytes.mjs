// What a room's update costs, beside JSON. It runs in Node, on the built package: `node test/bench/room-bytes.mjs`.
import assert from 'node:assert/strict'
import { createHeadlessGame, Transform, Velocity } from '../../dist/engine/index.js'
import { encodeMessage, UpdateWriter } from '../../dist/engine/room/codec/index.js'
import { decodeUpdate } from '../../dist/engine/room/codec/update-reader.js'
import { Replica } from '../../dist/engine/room/replica/replica.js'
import { median } from './timing.mjs'

const ENTITIES = 1000
const UPDATES = 300
const TICKS_PER_UPDATE = 3
const ROWS = [
  { title: '100 move in x and z', every: 10, fields: ['x', 'z'], goal: 'under 2,500' },
  { title: '100 move in x, y and z', every: 10, fields: ['x', 'y', 'z'] },
  { title: 'all move in x and z', every: 1, fields: ['x', 'z'] },
]

/** The peer sends only the fields that changed too, by entity. */
function jsonChanges(before, after) {
  const entities = {}
  for (const [id, { transform }] of Object.entries(after.entities)) {
    const changed = Object.entries(transform).filter(([field, value]) => value !== before.entities[id].transform[field])
    if (changed.length > 0) entities[id] = { transform: Object.fromEntries(changed) }
  }
  return JSON.stringify({ tick: after.tick, entities })
}

function timed(times, work) {
  const start = performance.now()
  const result = work()
  times.push(performance.now() - start)
  return result
}

async function measure({ every, fields, goal = '' }) {
  const scene = (world, { random }) => {
    const randomFields = (names, most) => Object.fromEntries(names.map((name) => [name, random.range(-most, most)]))
    for (let i = 0; i < ENTITIES; i++)
      world.spawn(Transform(randomFields(['x', 'y', 'z'], 50)), Velocity(i % every ? {} : randomFields(fields, 5)))
  }
  const room = await createHeadlessGame({ scene })
  const game = await createHeadlessGame()
  const writer = new UpdateWriter(room)
  const replica = new Replica(game, () => {})
  const show = (bytes) => replica.show(decodeUpdate(replica.state, bytes).state)
  show(writer.whole())
  const [ours, json, roomMs, replicaMs] = [[], [], [], []]
  let before = room.dump()
  for (let i = 0; i < UPDATES; i++) {
    for (let tick = 0; tick < TICKS_PER_UPDATE; tick++) room.runTick()
    const bytes = timed(roomMs, () => writer.changes())
    timed(replicaMs, () => show(bytes))
    const after = room.dump()
    ours.push(encodeMessage({ kind: 'update', bytes }).length)
    json.push(jsonChanges(before, after).length)
    before = after
  }
  assert.deepEqual(game.dump(), before)
  room.dispose()
  game.dispose()
  return {
    'bytes, JSON / wirehud': `${median(json)} / ${median(ours)} = ${(median(json) / median(ours)).toFixed(1)}×`,
    goal,
    'to join': writer.whole().length,
    'room ms': median(roomMs).toFixed(2),
    'replica ms': median(replicaMs).toFixed(2),
  }
}

const table = {}
for (const row of ROWS) table[row.title] = await measure(row)
console.log('Rooms: one update of 1,000 entities')
console.table(table)
