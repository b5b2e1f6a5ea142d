import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server as HttpServer } from 'node:http'
import { type AddressInfo, isIPv6, type Socket } from 'node:net'
import { setTimeout as delay } from 'node:timers/promises'
import { LocalDriver, LocalPresence, matchMaker, type Presence, Server } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { errorText } from '../../base/text.ts'
import type { Game } from '../../simulation/game.ts'
import { MAX_REQUEST_BYTES, ROOM_NAME } from '../messages.ts'
import { carrierOf } from './colyseus-room.ts'
import { MAX_SOCKETS } from './limits.ts'
import { answerMatchmaking, reply } from './matchmaking.ts'
import { originCheck } from './origins.ts'
import { Room } from './room.ts'

/** Where Colyseus lists its rooms and processes. */
export interface Directory {
  readonly presence: Presence
  readonly driver: matchMaker.MatchMakerDriver
  /** Why it cannot be used now, or ''. */
  readonly problem: string
  disconnect(): void
}

export interface ListenOptions {
  readonly host: string
  readonly port: number
  readonly origins: readonly string[]
  readonly publicAddress: string | undefined
  readonly allowEdits: boolean
  /** The directory that other processes share, if there is one. */
  readonly shared: Directory | undefined
}

export interface Listening {
  readonly url: string
  close(): Promise<void>
}

/** Colyseus puts its message code and our type before a request. */
const FRAME_HEADER_BYTES = 2
/** How long `close` waits for Redis, and then for the clients, to disconnect. */
const LEAVE_MS = 1000
const REQUEST_MS = 10_000
const SEAT_PATH = /^\/[\w-]+\/[\w-]+\?(.*&)?sessionId=[\w-]/
/** Any client could fill the log with stack traces. `DEBUG=colyseus:*` shows them. */
const SILENT = { debug() {}, error() {}, info() {}, trace() {}, warn() {} }

const patience = (work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work, delay(LEAVE_MS, null, { ref: false })])

function localDirectory(): Directory {
  const presence = new LocalPresence()
  return { presence, driver: new LocalDriver(), problem: '', disconnect: () => presence.shutdown() }
}

/** Resolves to the address by which this machine reaches it. */
async function open(http: HttpServer, host: string, port: number): Promise<string> {
  try {
    await once(http.listen(port, host), 'listening')
  } catch (cause) {
    const inUse = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE'
    const reason = inUse ? 'it is in use. Give the room another port, or 0 for any free one' : errorText(cause)
    throw new Error(`the room cannot listen on port ${port} of ${host}: ${reason}`, { cause })
  }
  const name = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host
  return `${isIPv6(name) ? `[${name}]` : name}:${(http.address() as AddressInfo).port}`
}

/** Serves a game on a port. Colyseus keeps its state in its modules, so a process can do that once at a time. */
export async function listen(game: Game, options: ListenOptions): Promise<Listening> {
  const { host, port, origins, publicAddress, allowEdits, shared } = options
  if (matchMaker.state === matchMaker.MatchMakerState.READY)
    throw new Error('this process already runs a Colyseus server. Start the room in a process of its own')
  const refusal = originCheck(origins, [host, publicAddress ?? host])
  const http = createServer({ requestTimeout: REQUEST_MS, connectionsCheckingInterval: REQUEST_MS })
  const address = await open(http, host, port)
  const sockets = new Set<Socket>()
  http.maxConnections = MAX_SOCKETS
  http.on('error', (error) => console.error('the room could not take a connection:', errorText(error)))
  http.on('connection', (socket) => {
    sockets.add(socket)
    socket.once('close', () => sockets.delete(socket))
  })

  const directory = shared ?? localDirectory()
  const maxPayload = MAX_REQUEST_BYTES + FRAME_HEADER_BYTES
  const transport = new WebSocketTransport({ noServer: true, maxPayload, autoPong: false })
  const server = new Server({
    transport,
    presence: directory.presence,
    driver: directory.driver,
    publicAddress: shared && (publicAddress ?? address),
    // Another process on the same Redis may serve another scene.
    selectProcessIdToCreateRoom: async () => matchMaker.processId,
    gracefullyShutdown: false,
    logger: SILENT,
  })
  const name = `${ROOM_NAME}:${game.sceneName}`
  let room: Room | undefined
  const start = (): Room => {
    room ??= new Room(game, allowEdits)
    return room
  }
  server.define(name, carrierOf(start))

  const close = async (): Promise<void> => {
    const closed = once(http.close(), 'close')
    room?.stop()
    // Colyseus stops its timers only once the directory has answered.
    if (directory.problem) await matchMaker.setup(new LocalPresence(), new LocalDriver())
    await patience(matchMaker.gracefullyShutdown())
    transport.shutdown()
    directory.disconnect()
    await patience(closed)
    for (const socket of sockets) socket.destroy()
    await closed
  }

  const mayUpgrade = ({ headers, url = '' }: IncomingMessage): boolean => !refusal(headers) && SEAT_PATH.test(url)
  let starting = 'the room is starting. Try again'
  transport.attachToServer(http, { filter: mayUpgrade })
  http.on('upgrade', (request, socket) => {
    if (mayUpgrade(request)) return
    socket.on('error', () => {})
    socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => socket.destroy())
  })
  http.on('request', (request, response) => {
    const error = refusal(request.headers)
    if (error) reply(response, 403, { error })
    else answerMatchmaking(request, response, { name, problem: () => starting || directory.problem })
  })
  try {
    await matchMaker.accept()
    // A shared room starts with its first player, under Colyseus's lock, so that two processes cannot both start it.
    if (!shared) await matchMaker.createRoom(name, {})
  } catch (error) {
    await close()
    throw error
  }
  starting = ''
  return { url: `ws://${address}`, close }
}
