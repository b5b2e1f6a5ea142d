import { Signal } from '../../base/signal.ts'
import { countText, errorText, quote } from '../../base/text.ts'
import { wrapMethod } from '../../base/wrap-method.ts'
import { pageLog } from '../../log/page-log.ts'
import { Kind } from '../../profiling/scope-ring.ts'
import type { Game } from '../../simulation/game.ts'
import { MAX_STEP_TICKS } from '../../time/game-clock.ts'
import { checkRequestSize, decodeMessage, encodeRequest } from '../codec/index.ts'
import { decodeUpdate, isWholeUpdate, type Update } from '../codec/update-reader.ts'
import type { RequestBody, RoomMessage, Status, Welcome } from '../messages.ts'
import { type LinkStats, MAX_LAG_MS, type RoomLink, setRoom } from '../room-link.ts'
import { Connection, GIVE_UP_SECONDS } from './connection.ts'
import { Pulse } from './pulse.ts'
import { Replica } from './replica.ts'
import { Requests } from './requests.ts'
import { Traffic } from './traffic.ts'
import { adoptWelcome, welcomeProblem } from './welcome.ts'
import type { Dial } from './wire.ts'

const MAX_DROP_MS = 600_000
const ANSWER_MS = 15_000
const ANSWER_MS_PER_TICK = 10

const NO_STATUS: Status = {
  kind: 'status',
  tick: 0,
  paused: false,
  speed: 1,
  hold: '',
  players: 0,
  tickMs: null,
  errorCount: 0,
  errors: [],
}

const overwrittenText = (trait: string): string =>
  `This page changed the trait ${quote(trait)}, and an update from the room has undone that. Change it in the room, or do not register it`

function checkMs(what: string, ms: number, most: number): void {
  if (typeof ms !== 'number' || !(ms >= 0 && ms <= most))
    throw new RangeError(`${what} takes milliseconds from 0 to ${countText(most)}, got ${quote(ms)}`)
}

/** What a replica says to its room, and does with what it hears. */
export class Link implements RoomLink {
  readonly url: string
  state: RoomLink['state'] = 'reconnecting'
  problem = ''
  welcome!: Welcome
  status = NO_STATUS
  readonly changed = new Signal()
  readonly updating = new Signal()
  readonly updated = new Signal()
  shapes: Uint8Array | null = null
  /** Resolves once the game has the room's world. If it rejects, the game is no replica. */
  readonly joined: Promise<void>
  readonly #game: Game
  readonly #replica: Replica
  readonly #connection: Connection
  readonly #pulse: Pulse
  readonly #requests = new Requests()
  readonly #traffic = new Traffic()
  /** Settles `joined`. Null once it has. */
  #joining: { resolve(): void; reject(error: Error): void } | null = null
  #isWelcomed = false
  readonly #warned = new Set<string>()

  constructor(game: Game, url: string, dial: Dial) {
    this.url = url
    this.#game = game
    this.#replica = new Replica(game, (edit) => {
      this.request({ kind: 'edit', edit }).catch((error: unknown) =>
        this.#warn(`An edit was not made: ${errorText(error)}`),
      )
    })
    this.#connection = new Connection(dial, {
      message: (bytes) => this.#timed('room updates', () => this.#receive(bytes)),
      lost: (reason, isFinal) => this.#lost(reason, isFinal),
    })
    this.#pulse = new Pulse(game.input, {
      sendKeys: (keys) => this.#timed('send moves', () => this.#send({ kind: 'keys', keys }, 0)),
      ping: () => this.request({ kind: 'ping' }),
      fellSilent: () => this.#connection.lose('the room has fallen silent'),
    })
    this.joined = new Promise((resolve, reject) => {
      this.#joining = { resolve, reject }
    })
    wrapMethod(game.world, 'destroy', (destroy) => () => {
      void this.#close('the game was disposed')
      destroy()
    })
    void this.#connection.open()
  }

  get lagMs(): number {
    return this.#connection.lagMs
  }

  set lagMs(ms: number) {
    checkMs('lag', ms, MAX_LAG_MS)
    this.#connection.lagMs = ms
  }

  stats(): LinkStats {
    return { roundTripMs: this.#pulse.roundTripMs, ...this.#traffic.stats() }
  }

  request(body: RequestBody): Promise<unknown> {
    if (this.state !== 'joined') return Promise.reject(new Error(`the room cannot be reached: ${this.problem}`))
    // Keys that were held before a step count in it.
    if (body.kind !== 'ping') this.#pulse.sendChangedKeys()
    const stepMs =
      body.kind === 'step' && body.ticks > 0 ? Math.min(body.ticks, MAX_STEP_TICKS) * ANSWER_MS_PER_TICK : 0
    return this.#requests.ask(ANSWER_MS + this.lagMs + stepMs, (id) => this.#send(body, id))
  }

  drop(ms: number): void {
    checkMs('drop', ms, MAX_DROP_MS)
    if (this.state === 'closed') throw new Error(`the room cannot be reached: ${this.problem}`)
    this.#connection.lose('the connection was dropped on purpose', ms)
  }

  leave(): Promise<void> {
    return this.#close('the replica has left the room')
  }

  #send(body: RequestBody, id: number): void {
    const bytes = encodeRequest({ ...body, id })
    checkRequestSize(bytes)
    this.#traffic.bytesOut.add(bytes.length)
    this.#connection.send(bytes)
  }

  /** Shows the work in the flame chart and the frame split. */
  #timed(name: string, work: () => void): void {
    const { profiler } = this.#game.schedule
    const token = profiler?.open(name, Kind.tick)
    try {
      work()
    } finally {
      profiler?.close(token!)
    }
  }

  #receive(bytes: Uint8Array): void {
    this.#traffic.bytesIn.add(bytes.length)
    this.#pulse.heard()
    let message: RoomMessage
    let update: Update | undefined
    try {
      message = decodeMessage(bytes)
      // Changes can come between the start of a connection and its whole update.
      if (message.kind === 'update' && (this.state === 'joined' || (this.#isWelcomed && isWholeUpdate(message.bytes))))
        update = decodeUpdate(this.#replica.state, message.bytes)
    } catch (error) {
      return this.#connection.lose(`a message from the room could not be read: ${errorText(error)}`)
    }
    if (update) this.#show(update)
    else if (message.kind === 'welcome') this.#greet(message)
    else if (message.kind === 'shapes') this.shapes = message.bytes.slice()
    else if (message.kind === 'answer' && message.id === 0) this.#warn(`The room refused a message: ${message.error}`)
    else if (message.kind === 'answer') this.#requests.answer(message)
    else if (message.kind === 'status') {
      this.status = message
      this.changed.emit()
    }
  }

  #greet(welcome: Welcome): void {
    const problem = welcomeProblem(this.#game, welcome, this.url)
    if (problem) return this.#giveUp(problem)
    this.welcome = welcome
    this.shapes = null
    this.#isWelcomed = true
  }

  #show({ state, costs }: Update): void {
    const isBack = this.state !== 'joined'
    if (isBack) {
      adoptWelcome(this.#game, this.welcome)
      setRoom(this.#game, this)
    }
    this.#traffic.addUpdate(costs)
    this.updating.emit()
    this.#replica.show(state)
    // A component can mount a scene at any time, or dispose of the game.
    const problem = welcomeProblem(this.#game, this.welcome, this.url)
    if (problem) return this.#giveUp(problem)
    if (!this.#isWelcomed) return
    const hasChanged = isBack || this.problem !== this.#replica.problem
    this.problem = this.#replica.problem
    if (this.problem) this.#warnOnce(`The replica is not exact: ${this.problem}`)
    for (const name of this.#replica.overwritten) this.#warnOnce(overwrittenText(name))
    if (isBack) this.#start()
    this.updated.emit()
    if (hasChanged) this.changed.emit()
  }

  #start(): void {
    this.state = 'joined'
    this.#connection.confirm()
    this.#pulse.start()
    this.#joining?.resolve()
    this.#joining = null
  }

  #stop(state: 'reconnecting' | 'closed', problem: string): void {
    this.state = state
    this.problem = problem
    this.#isWelcomed = false
    this.#pulse.stop()
    this.#requests.rejectAll(`the room's answer was lost: ${problem}`)
    this.changed.emit()
  }

  #lost(reason: string, isFinal: boolean): void {
    if (this.#joining) this.#giveUp(`cannot join a room at ${this.url}: ${reason}`)
    else if (isFinal)
      this.#giveUp(
        `the room at ${this.url} has been gone for ${GIVE_UP_SECONDS} s (${reason}). Join again once it runs`,
      )
    else this.#stop('reconnecting', reason)
  }

  #giveUp(problem: string): void {
    if (!this.#joining && this.state !== 'closed') this.#warn(`The replica has left its room: ${problem}`)
    void this.#close(problem)
  }

  async #close(problem: string): Promise<void> {
    if (this.state === 'closed') return
    const closed = this.#connection.close()
    if (this.#joining) this.#replica.undo()
    this.#joining?.reject(new Error(problem))
    this.#stop('closed', problem)
    await closed
  }

  /** For what can come back with every update. */
  #warnOnce(text: string): void {
    if (!this.#warned.has(text)) this.#warn(text)
    this.#warned.add(text)
  }

  #warn(text: string): void {
    pageLog.add('warn', text, 'room')
    pageLog.unheard(() => console.warn(text))
  }
}
