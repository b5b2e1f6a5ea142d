import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, test } from 'vitest'
import { joinRoom } from '../../../engine/room/replica/index.ts'

test('where there is no room, joinRoom says how to start one, and keeps no world', async () => {
  await expect(joinRoom('localhost:2567')).rejects.toThrow("a room's URL starts with http://")
  const server = createServer((_, response) => response.writeHead(404, { Connection: 'close' }).end())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  await expect(joinRoom(url)).rejects.toThrow(/no room answers there \(Not Found\)\. Start one with "wirehud room/)
  await once(server.close(), 'close')
  // koota has room for 16 worlds.
  for (let i = 0; i < 17; i++) await expect(joinRoom(url)).rejects.toThrow(/ECONNREFUSED\)\. Start one/)
})
