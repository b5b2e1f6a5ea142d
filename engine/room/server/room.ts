import { errorText } from '../../base/text.ts'
import type { Game, TickObserver } from '../../simulation/game.ts'
import { realNow } from '../../time/real-time.ts'
import { decodeRequest, encodeMessage, UpdateWriter } from '../codec/index.ts'
import { KEEPS_SETTINGS, PROTOCOL, type Request, type Status, UPDATES_PER_SECOND } from '../messages.ts'
import { ShapeWriter } from '../shapes/index.ts'
import { Connection, type Socket } from './connection.ts'
import { takeEdit } from './edits.ts'
import { MAX_REQUESTS_PER_SECOND } from './limits.ts'
import { idOf, readRequest } from './requests.ts'
import { RoomClock } from './room-clock.ts'
import { RoomHealth } from './room-health.ts'
import { Seats } from './seats.ts'

const UPDATE_MS = 1000 / UPDATES_PER_SECOND
const UPDATES_PER_STATUS = UPDATES_PER_SECOND / 2

function once<T>(make: () => T): () => T {
  let made: T | undefined
  return () => {
    made ??= make()
    return made
  }
}

function encodeRound(status: Status | null, update: Uint8Array, shapes: Uint8Array | null | undefined): Uint8Array[] {
  const messages = [encodeMessage({ kind: 'update', bytes: update })]
  if (status) messages.unshift(encodeMessage(status))
  if (shapes) messages.push(encodeMessage({ kind: 'shapes', bytes: shapes }))
  return messages
}

/** Runs a game for its players. It knows no transport: a client is a `Socket`, and the bytes that came from it. */
export class Room {
  readonly #seats: Seats
  readonly #game: Game
  readonly #allowEdits: boolean
  readonly #clock: RoomClock
  readonly #writer: UpdateWriter
  readonly #shapes: ShapeWriter | null
  readonly #health = new RoomHealth()
  readonly #connections = new Map<number, Connection>()
  #timer: ReturnType<typeof setTimeout> | undefined
  #nextUpdateMs: number
  #updates = 0
  #lastStatus = ''

  /** It runs until `stop`, or until the game is disposed of. */
  constructor(game: Game, allowEdits: boolean) {
    this.#game = game
    this.#allowEdits = allowEdits
    this.#seats = new Seats(game)
    this.#clock = new RoomClock(game.clock)
    this.#writer = new UpdateWriter(game)
    const observer: TickObserver = {
      before: () => {
        this.#health.tickStarted()
        this.#seats.beforeTick()
      },
      after: () => this.#health.tickEnded(),
    }
    game.observers = [...game.observers, observer]
    this.#shapes = allowEdits ? new ShapeWriter(game) : null
    game.schedule.onFailure = ({ system, error }) => this.#health.count(`system "${system}"`, error)
    // Half a tick apart from the ticks, so that a late timer does not move a tick from one update to the next.
    this.#nextUpdateMs = realNow() + Math.min(game.tickDuration * 500, UPDATE_MS)
    this.#wakeIn(0)
  }

  stop(): void {
    clearTimeout(this.#timer)
    this.#connections.clear()
    this.#shapes?.dispose()
  }

  /** Returns the new player's number. */
  addPlayer(): number {
    const player = this.#seats.add()
    this.#guard(() => this.#seats.assign())
    return player
  }

  removePlayer(player: number): void {
    this.disconnect(player)
    this.#guard(() => this.#seats.remove(player))
  }

  /** Call after `addPlayer`, and again when the player reconnects. */
  connect(player: number, socket: Socket): void {
    const { sceneName: scene, seed, tickDuration } = this.#game
    const tickRate = 1 / tickDuration
    const allowEdits = this.#allowEdits
    this.#connections.set(player, new Connection(player, socket))
    socket.send(encodeMessage({ kind: 'welcome', protocol: PROTOCOL, player, scene, seed, tickRate, allowEdits }))
  }

  /** The player keeps its seat. */
  disconnect(player: number): void {
    if (this.#connections.delete(player)) this.#seats.letGo(player)
  }

  receive(player: number, bytes: Uint8Array): void {
    const connection = this.#connections.get(player)
    if (!connection) return
    let id = 0
    try {
      const admitted = connection.admits()
      const decoded = decodeRequest(bytes)
      id = idOf(decoded)
      if (!admitted) throw new Error(`a client may send ${MAX_REQUESTS_PER_SECOND} requests a second`)
      this.#take(connection, readRequest(decoded))
    } catch (error) {
      connection.answerNow({ kind: 'answer', id, error: errorText(error) || 'the request failed' })
    }
  }

  #take(connection: Connection, request: Request): void {
    const { player } = connection
    const { id } = request
    const answer = (value?: unknown): void => {
      if (id !== 0) connection.answerAfterUpdate({ kind: 'answer', id, error: '', value })
    }
    if (request.kind === 'ping') {
      if (id !== 0) connection.answerNow({ kind: 'answer', id, error: '' })
      return
    }
    if (request.kind === 'edit') return answer(takeEdit(this.#game, request.edit, player, this.#allowEdits))
    if (request.kind === 'keys') return answer(this.#seats.hold(player, request.keys))
    if (!this.#allowEdits) throw new Error(KEEPS_SETTINGS)
    if (request.kind === 'step') return this.#step(request.ticks, answer)
    if (request.kind === 'speed') return answer(this.#clock.setSpeed(request.speed))
    answer(this.#clock[request.kind]())
  }

  /** It neither starts nor ends by waiting for the next update, since `until` asks for one tick after another. */
  #step(ticks: number, answer: (ran: number) => void): void {
    this.#clock.step(ticks, (ran) => {
      answer(ran)
      this.#nextUpdateMs -= UPDATE_MS
    })
    clearTimeout(this.#timer)
    this.#wakeIn(0)
  }

  #wakeIn(ms: number): void {
    this.#timer = setTimeout(() => this.#wake(), Math.ceil(ms))
  }

  #wake(): void {
    if (this.#game.disposed) return
    let nextTickMs = realNow() + UPDATE_MS
    this.#guard(() => {
      nextTickMs = realNow() + this.#clock.run()
    })
    if (realNow() >= this.#nextUpdateMs) {
      this.#nextUpdateMs += UPDATE_MS * (1 + Math.floor((realNow() - this.#nextUpdateMs) / UPDATE_MS))
      this.#guard(() => this.#sendRound())
    }
    this.#wakeIn(Math.max(0, Math.min(nextTickMs, this.#nextUpdateMs) - realNow()))
  }

  /** The game's code also runs outside its systems, as in a component or a listener of the clock. */
  #guard(work: () => void): void {
    try {
      work()
    } catch (error) {
      if (this.#health.count('the room', error)) console.error('the room threw:', error)
    }
  }

  #sendRound(): void {
    if (this.#connections.size === 0) return
    this.#seats.assign()
    const status = this.#status()
    const summary = JSON.stringify({ ...status, tick: 0, tickMs: null })
    const statusIsDue = summary !== this.#lastStatus || this.#updates % UPDATES_PER_STATUS === 0
    const changes = this.#writer.changes()
    const round = {
      changes: encodeRound(statusIsDue ? status : null, changes, this.#shapes?.take()),
      whole: once(() => encodeRound(status, this.#writer.whole(), this.#shapes?.latest)),
    }
    this.#lastStatus = summary
    this.#updates++
    for (const connection of this.#connections.values()) connection.sendRound(round)
  }

  #status(): Status {
    const { clock, tickCount: tick, hold } = this.#game
    const { tickMs, errorCount, errors } = this.#health
    return {
      kind: 'status',
      tick,
      paused: clock.paused,
      speed: clock.speed,
      hold,
      players: this.#connections.size,
      tickMs,
      errorCount,
      errors: this.#allowEdits ? errors : [],
    }
  }
}
