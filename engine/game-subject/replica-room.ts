import { pluginLink } from '../debugger/plugin-link.ts'
import type { Room } from '../devtools/capabilities.ts'
import { publish } from '../devtools/publish.ts'
import type { RequestBody } from '../room/messages.ts'
import type { RoomLink } from '../room/room-link.ts'
import type { Game } from '../simulation/game.ts'
import type { ClockCommand, RemoteClock } from '../time/game-clock.ts'
import { linkProblem, ReplicaEdits } from './replica-edits.ts'
import { ReplicaRequests } from './replica-requests.ts'

const FIXED_CLOCK =
  'only a development room can be paused, stepped or slowed. Start the room with allowEdits or ROOM_EDITS=1'
const ALONE = 'run the scene without a room'

const LACKS = {
  timeline: `a replica keeps no past ticks, and its room cannot go back. Use pause, step and dump, or ${ALONE}`,
  breaks: `the room runs the systems, so a replica cannot stop them. Use until, read the room's errors with net, or ${ALONE}`,
  replays: `a replay cannot repeat what a room and its other players send. To make or play one, ${ALONE}`,
}

function requestFor(command: ClockCommand, amount: number): RequestBody {
  if (command === 'step') return { kind: command, ticks: amount }
  return command === 'speed' ? { kind: command, speed: amount } : { kind: command }
}

/** The devtools' side of a replica's link. The game's clock only ever shows the state of the room's. */
export class ReplicaRoom implements Room {
  readonly lacks = LACKS
  readonly link: RoomLink
  readonly requests: ReplicaRequests
  readonly edits: ReplicaEdits
  /** How often this page has asked to pause, resume or step. A run of single steps ends when another order comes. */
  orders = 0
  readonly #game: Game
  readonly #stopListening: () => void

  constructor(game: Game, link: RoomLink) {
    const changed = (): void => {
      this.followClock()
      publish()
    }
    this.#game = game
    this.link = link
    this.requests = new ReplicaRequests(link, changed)
    this.edits = new ReplicaEdits(game, link, this.requests)
    this.#stopListening = link.changed.listen(changed)
  }

  get editProblem(): string {
    return this.edits.problem
  }

  /** Whether the line debugger holds this page, which is no concern of the room's. */
  get heldAtLine(): boolean {
    return this.#game.clock.lineHold !== null || Boolean(pluginLink()?.debugger?.holding)
  }

  /** Throws if the room would not move its clock. */
  checkClock(): void {
    const problem = this.link.welcome.allowEdits ? linkProblem(this.link) : FIXED_CLOCK
    if (problem) throw new Error(problem)
  }

  moveClock(command: ClockCommand, amount = 1): void {
    this.checkClock()
    if (command !== 'speed') this.orders++
    void this.requests.send(requestFor(command, amount))
  }

  readonly remote: RemoteClock = async (command, amount) => {
    const [, [ran]] = await this.asking(() => this.moveClock(command, amount))
    const ticks = Number(ran ?? 0)
    return { ticks, cancelled: ticks < amount! }
  }

  asking<T>(work: () => T): Promise<[result: T, answers: unknown[]]> {
    return this.requests.asking(work)
  }

  answered(): Promise<unknown> {
    return this.requests.answered()
  }

  /** Whatever has paused or scaled the page's own clock, such as `?hold`, is taken back. */
  followClock(): void {
    const { clock, disposed } = this.#game
    if (disposed || !clock.remote) return
    const { paused, speed } = this.link.status
    if (clock.timeScale !== speed) clock.setTimeScale(speed)
    if (paused && !clock.paused) clock.pause()
    if (!paused && clock.paused && !this.heldAtLine) clock.resume()
  }

  /** Call once no other subject has the clock. */
  start(): void {
    this.#game.clock.remote = this.remote
    this.followClock()
  }

  dispose(): void {
    this.#game.clock.remote = undefined
    this.#stopListening()
  }
}
