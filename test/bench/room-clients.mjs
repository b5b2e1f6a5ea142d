// The clients of room.mjs. Each walks its hero and decodes every update. None has a world, since koota allows 16.
import { Client } from '@colyseus/sdk'
import { decodeMessage, encodeRequest } from '../../dist/engine/room/codec/index.js'
import { EMPTY_STATE } from '../../dist/engine/room/codec/room-state.js'
import { decodeUpdate } from '../../dist/engine/room/codec/update-reader.js'
import { ROOM_NAME } from '../../dist/engine/room/messages.js'

const [url, count] = process.argv.slice(2)
const KEYS = ['KeyW', 'KeyD', 'KeyS', 'KeyA']
const TURN_MS = 200
const sum = (numbers) => numbers.reduce((a, b) => a + b)
const newTally = () => ({ startMs: performance.now(), updates: Array(Number(count)).fill(0), bytes: 0, ticksMs: [] })
let tally = newTally()

for (let i = 0; i < count; i++) {
  const room = await new Client(url).joinOrCreate(ROOM_NAME)
  let state = EMPTY_STATE
  room.onMessage(0, (bytes) => {
    const message = decodeMessage(bytes)
    if (message.kind === 'status' && message.tickMs) tally.ticksMs.push(message.tickMs)
    if (message.kind !== 'update') return
    state = decodeUpdate(state, message.bytes).state
    tally.updates[i]++
    tally.bytes += bytes.length
  })
  let turns = 0
  setInterval(() => room.sendBytes(0, encodeRequest({ id: 0, kind: 'keys', keys: [KEYS[turns++ % 4]] })), TURN_MS)
}

process.on('disconnect', () => process.exit())
process.on('message', () => {
  const { startMs, updates, bytes, ticksMs } = tally
  process.send({
    updatesPerSecond: (1000 * Math.min(...updates)) / (performance.now() - startMs),
    updateBytes: bytes / sum(updates),
    meanTickMs: sum(ticksMs.map(({ mean }) => mean)) / ticksMs.length,
    worstTickMs: Math.max(...ticksMs.map(({ worst }) => worst)),
  })
  tally = newTally()
})
process.send('joined')
