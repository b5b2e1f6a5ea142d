import type { Client, Room } from '@colyseus/sdk'
import { NEEDS } from '../../base/peers.ts'
import { errorText, quote } from '../../base/text.ts'
import { MESSAGE_TYPE, ROOM_NAME } from '../messages.ts'
import type { Dial } from './wire.ts'

async function loadSdk(): Promise<typeof import('@colyseus/sdk')> {
  try {
    return await import('@colyseus/sdk')
  } catch (cause) {
    const install = `npm install @colyseus/sdk@${NEEDS.joinRoom['@colyseus/sdk']}`
    throw new Error(`Colyseus's client did not load (${errorText(cause)}). Run: ${install}`, { cause })
  }
}

export function checkUrl(url: string): void {
  if (typeof url !== 'string' || !/^(http|ws)s?:\/\//.test(url) || !URL.canParse(url))
    throw new TypeError(`a room's URL starts with http://, https://, ws:// or wss://, got ${quote(url)}`)
}

/** A room that refuses a player says why, under an HTTP status. Anything else at its address needs advice. */
function dialError(error: unknown): unknown {
  const { code } = error as { code?: unknown }
  if (typeof code === 'number' && (code === 400 || code === 403 || code >= 520)) return error
  const inPage = 'document' in globalThis ? ". It must also allow this page's origin" : ''
  const detail = typeof code === 'string' ? code : errorText(error) || 'its socket closed'
  return new Error(
    `no room answers there (${detail}). Start one with "wirehud room --scene <name>" or serveRoom, and use the URL that it gives${inPage}`,
    { cause: error },
  )
}

export async function colyseusDial(url: string): Promise<Dial> {
  const { Client, CloseCode, ErrorCode } = await loadSdk()
  const seatIsGone: unknown[] = [ErrorCode.MATCHMAKE_INVALID_ROOM_ID, ErrorCode.MATCHMAKE_EXPIRED]

  async function enter(client: Client, token: string): Promise<Room> {
    try {
      if (token) return await client.reconnect(token)
    } catch (error) {
      if (!seatIsGone.includes((error as { code?: unknown }).code)) throw error
    }
    return client.joinOrCreate(ROOM_NAME)
  }

  return async (events, token, signal) => {
    const client = new Client(url, { fetchFn: (input, init) => fetch(input, { ...init, signal }) })
    const room = await enter(client, token).catch((error: unknown) => {
      throw dialError(error)
    })
    // The SDK's own retries wait on the page's timers, which a pause holds.
    room.reconnection.enabled = false
    room.onMessage(MESSAGE_TYPE, events.message)
    room.onLeave(events.closed)
    return {
      token: room.reconnectionToken,
      send(bytes) {
        if (room.connection.isOpen) room.sendBytes(MESSAGE_TYPE, bytes)
      },
      cut: () => room.connection.close(CloseCode.MAY_TRY_RECONNECT),
      async leave() {
        if (room.connection.isOpen) await room.leave()
      },
    }
  }
}
