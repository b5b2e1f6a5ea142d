// A replica's side of its room, as the components, the devtools and the net panel use it.
import type { Signal } from '../base/signal.ts'
import type { Game } from '../simulation/game.ts'
import type { RequestBody, Status, Welcome } from './messages.ts'

/** The most that `RoomLink.lagMs` takes. */
export const MAX_LAG_MS = 10_000

/** Rates are over the last second, and count the messages' own bytes. Null was not measured. */
export interface LinkStats {
  readonly roundTripMs: number | null
  readonly updateAgeMs: number | null
  readonly updatesPerSecond: number
  readonly bytesInPerSecond: number
  readonly bytesOutPerSecond: number
  /** The costliest first. */
  readonly traits: readonly { readonly name: string; readonly bytesPerSecond: number }[]
}

export interface RoomLink {
  readonly url: string
  readonly state: 'joined' | 'reconnecting' | 'closed'
  /** Why it is not joined, or what it cannot show of the room, such as a trait that is not registered here. Else ''. */
  readonly problem: string
  readonly welcome: Welcome
  readonly status: Status
  /** Emits after a change of `state`, `problem` or `status`. */
  readonly changed: Signal
  /** Emits before each update is written to the world. */
  readonly updating: Signal
  /** Emits after each update has been written to the world. */
  readonly updated: Signal
  /** The bytes of the latest `shapes` message. */
  readonly shapes: Uint8Array | null
  /** Milliseconds that are added to the round trip, half each way. */
  lagMs: number
  stats(): LinkStats
  /** Resolves to the answer's value, once the world has what it changed. Rejects with the room's refusal, or for a lost link. */
  request(body: RequestBody): Promise<unknown>
  /** Cuts the connection as a bad link would, and lets it come back after this long. */
  drop(ms: number): void
  leave(): Promise<void>
}

const links = new WeakMap<Game, RoomLink>()

/** Undefined for a game that is no replica. */
export const roomOf = (game: Game): RoomLink | undefined => links.get(game)

export function setRoom(game: Game, link: RoomLink): void {
  links.set(game, link)
}
