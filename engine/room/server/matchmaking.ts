// The two HTTP requests of Colyseus's client. Colyseus's own routes take any origin and any body, and create rooms on request.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { ErrorCode, matchMaker, ServerError } from '@colyseus/core'
import { errorText } from '../../base/text.ts'
import { MAX_REQUEST_BYTES, ROOM_NAME } from '../messages.ts'

/** A room as Colyseus lists it. */
export interface Listing {
  readonly name: string
  /** Why no seat can be reserved now, or ''. */
  problem(): string
}

export function reply(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'Content-Type': 'application/json', Connection: 'close' })
  response.end(JSON.stringify(body))
}

async function reconnect(roomId: string, reconnectionToken: string): Promise<unknown> {
  try {
    return await matchMaker.reconnect(roomId, { reconnectionToken })
  } catch (error) {
    // The room of a process that has crashed stays listed until something checks on that process.
    const silent =
      (error as ServerError).code === ErrorCode.MATCHMAKE_UNHANDLED && (await matchMaker.getRoomById(roomId))
    if (silent) await matchMaker.healthCheckProcessId(silent.processId)
    throw error
  }
}

/** A client's options are never read, but for the token of a reconnection. */
async function reserve(request: IncomingMessage, listing: Listing): Promise<unknown> {
  if (request.headers['transfer-encoding'] || Number(request.headers['content-length']) > MAX_REQUEST_BYTES)
    throw new Error(`a request must state its length, of up to ${MAX_REQUEST_BYTES} bytes`)
  const body = await text(request)
  if (listing.problem()) throw new Error(listing.problem())
  const [, method, name] = /^POST \/matchmake\/(\w+)\/([\w-]+)(\?|$)/.exec(`${request.method} ${request.url}`) ?? []
  if (method === 'joinOrCreate' && name === ROOM_NAME) return matchMaker.joinOrCreate(listing.name)
  if (method === 'reconnect') return reconnect(name, String(JSON.parse(body)?.reconnectionToken))
  throw new Error('this is a wirehud room. Join it with joinRoom(url) or <Game room={url}>')
}

/** For a request whose origin has been checked. */
export function answerMatchmaking(request: IncomingMessage, response: ServerResponse, listing: Listing): void {
  response.setHeader('Access-Control-Allow-Origin', request.headers.origin ?? '*')
  response.setHeader('Access-Control-Allow-Credentials', 'true')
  response.setHeader('Access-Control-Allow-Headers', 'Content-Type')
  if (request.method === 'OPTIONS') return reply(response, 200, {})
  reserve(request, listing).then(
    (reservation) => reply(response, 200, reservation),
    (error: unknown) => {
      // The client takes Colyseus's code from the status, and learns from it that its seat is gone.
      const status = error instanceof ServerError && error.code >= 400 && error.code < 600 ? error.code : 400
      reply(response, status, { code: status, error: errorText(error) })
    },
  )
}
