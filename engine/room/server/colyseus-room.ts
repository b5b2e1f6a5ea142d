import { type Client, CloseCode, matchMaker, Protocol, Room as ColyseusRoom } from '@colyseus/core'
import type { WebSocket } from 'ws'
import { wrapMethod } from '../../base/wrap-method.ts'
import { MESSAGE_TYPE } from '../messages.ts'
import { MAX_MESSAGES_PER_SECOND, MAX_PLAYERS, SEAT_KEPT_SECONDS } from './limits.ts'
import type { Room } from './room.ts'

const socketOf = (client: Client): WebSocket => client.ref as WebSocket

/** Colyseus would unpack other frames, and look their type up by a name that the client chose. */
function isExpected(frame: Buffer): boolean {
  if (frame[0] === Protocol.ROOM_DATA_BYTES) return frame[1] === MESSAGE_TYPE
  return frame[0] === Protocol.JOIN_ROOM || frame[0] === Protocol.LEAVE_ROOM
}

/** Colyseus asks for a second room when the first is full, which would split the players between two worlds. */
async function checkIsFirst(name: string): Promise<void> {
  for (const { processId, locked } of await matchMaker.query({ name })) {
    if (!(await matchMaker.healthCheckProcessId(processId))) continue
    throw new Error(locked ? `the room is full, with ${MAX_PLAYERS} players` : 'the room has just started. Join again')
  }
}

/** A Colyseus room that passes bytes between its clients and the `Room` that `start` makes. */
export function carrierOf(start: () => Room): new () => ColyseusRoom {
  return class Carrier extends ColyseusRoom {
    override maxClients = MAX_PLAYERS
    override maxMessagesPerSecond = MAX_MESSAGES_PER_SECOND
    override autoDispose = false
    #room!: Room
    /** Each session's player number. */
    readonly #players = new Map<string, number>()

    override async onCreate(): Promise<void> {
      await checkIsFirst(this.roomName)
      this.#room = start()
      this.patchRate = null
      this.onMessageBytes(MESSAGE_TYPE, (client: Client, bytes: Uint8Array) => {
        if (socketOf(client).readyState === socketOf(client).OPEN)
          this.#room.receive(this.#players.get(client.sessionId) ?? 0, bytes)
      })
      const frames = this as unknown as { _onMessage(client: Client, frame: Buffer): void }
      wrapMethod(frames, '_onMessage', (take) => (client, frame) => {
        if (!isExpected(frame)) return socketOf(client).terminate()
        const { state } = client
        take.call(this, client, frame)
        // Until a client has confirmed its join, Colyseus would queue all that is sent to it, with no limit.
        if (frame[0] === Protocol.JOIN_ROOM && state !== client.state && this.clients.includes(client))
          this.#connect(client)
      })
    }

    #connect(client: Client): void {
      const player = this.#players.get(client.sessionId) ?? this.#room.addPlayer()
      const socket = socketOf(client)
      this.#players.set(client.sessionId, player)
      this.#room.connect(player, {
        get bufferedBytes() {
          return socket.bufferedAmount
        },
        send: (bytes) => client.sendBytes(MESSAGE_TYPE, bytes),
        terminate: () => socket.terminate(),
      })
    }

    override onDrop(client: Client, code?: number): void {
      this.#room.disconnect(this.#players.get(client.sessionId) ?? 0)
      // A page that is closed or reloaded cannot come back, and the new page should get its hero.
      if (code !== CloseCode.GOING_AWAY) this.allowReconnection(client, SEAT_KEPT_SECONDS).catch(() => {})
    }

    override onReconnect(client: Client): void {
      // Colyseus reads WebSocket.OPEN next, and Node 20 has no such global.
      globalThis.WebSocket ??= socketOf(client).constructor as never
    }

    override onLeave({ sessionId }: Client): void {
      const player = this.#players.get(sessionId)
      if (player === undefined) return
      this.#players.delete(sessionId)
      this.#room.removePlayer(player)
    }

    /** Colyseus would wait for each reserved seat to expire, and leaves their timers running. */
    override onBeforeShutdown(): void {
      this['resetAutoDisposeTimeout'] = () => {}
      for (const timer of Object.values<NodeJS.Timeout>(this['_reservedSeatTimeouts'])) clearTimeout(timer)
      this['_reservedSeats'] = {}
      super.onBeforeShutdown()
    }
  }
}
