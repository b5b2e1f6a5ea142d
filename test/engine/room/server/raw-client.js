// A client that speaks to a room on loopback without the SDK, so that it can break the rules.
import { once } from 'node:events'
import { request } from 'node:http'
import { json } from 'node:stream/consumers'
import { WebSocket } from 'ws'

export const JOIN_FRAME = [10]
export const DATA_FRAME = [17, 0]

export async function post(url, path, { headers, body = '{}' } = {}) {
  const sent = request(`${url.replace('ws', 'http')}/matchmake/${path}`, { method: 'POST', headers })
  const [response] = await once(sent.end(body), 'response')
  return { status: response.statusCode, headers: response.headers, ...(await json(response)) }
}

export const reserve = (url, options) => post(url, 'joinOrCreate/wirehud', options)

/** Resolves once the room has let it in. `messages` gets the bytes of each of ours. */
export async function enter(url, { processId, roomId, sessionId }, headers) {
  const socket = new WebSocket(`${url}/${processId}/${roomId}?sessionId=${sessionId}`, { headers })
  const closed = new Promise((resolve) => socket.on('close', resolve))
  const messages = []
  socket.on('message', (frame) => frame[0] === DATA_FRAME[0] && messages.push(frame.subarray(DATA_FRAME.length)))
  await once(socket, 'message')
  socket.send(Buffer.from(JOIN_FRAME))
  return { socket, closed, messages, send: (bytes) => socket.send(Buffer.from([...DATA_FRAME, ...bytes])) }
}

export const rawJoin = async (url, options) => enter(url, await reserve(url, options), options?.headers)
