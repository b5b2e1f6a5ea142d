// What a room and its replicas say to each other, before it is made into bytes. Nothing here knows of Colyseus.
import type { WorldEdit } from '../simulation/journal.ts'

/** A replica refuses a room with another version. */
export const PROTOCOL = 1
export const ROOM_NAME = 'wirehud'
/** The transport carries all of our bytes under this one type. */
export const MESSAGE_TYPE = 0
export const UPDATES_PER_SECOND = 20
export const MAX_REQUEST_BYTES = 4096
export const KEEPS_SETTINGS = 'The room keeps its settings'

/** The first message, and again after a reconnection. An update with the whole world follows it. */
export interface Welcome {
  readonly kind: 'welcome'
  readonly protocol: number
  /** From 1. The hero whose `Seat` has this number is this client's. */
  readonly player: number
  readonly scene: string
  readonly seed: number
  readonly tickRate: number
  /** Whether it is a development room, which takes edits and lets its clock be moved. */
  readonly allowEdits: boolean
}

/** Sent twice a second, and with the next update when anything but `tick` or `tickMs` changes. */
export interface Status {
  readonly kind: 'status'
  readonly tick: number
  readonly paused: boolean
  readonly speed: number
  /** Why no tick can run, such as an open modal, or ''. */
  readonly hold: string
  readonly players: number
  /** How long the last 60 ticks took, or null before the first. */
  readonly tickMs: { readonly mean: number; readonly worst: number } | null
  /** How many errors its systems have thrown. Only a development room tells the latest ones' text. */
  readonly errorCount: number
  readonly errors: readonly string[]
}

/** Comes after an update that holds what the request changed. */
export interface Answer {
  readonly kind: 'answer'
  readonly id: number
  /** Why it was refused, in which case nothing changed, or ''. */
  readonly error: string
  /** For a `set`, what was written, after clamping. For a `step`, how many ticks ran. */
  readonly value?: unknown
}

export type RoomMessage =
  | Welcome
  | Status
  | Answer
  /** From an `UpdateWriter`. */
  | { readonly kind: 'update'; readonly bytes: Uint8Array }
  /** What the room's systems have drawn, from a `ShapeWriter`. */
  | { readonly kind: 'shapes'; readonly bytes: Uint8Array }

export type RequestBody =
  /** The keys that the client's hero holds from now on. */
  | { readonly kind: 'keys'; readonly keys: readonly string[] }
  /** Any room takes `close`, and a `route` for the client's own hero. The rest need a development room. */
  | { readonly kind: 'edit'; readonly edit: WorldEdit }
  | { readonly kind: 'pause' | 'resume' }
  | { readonly kind: 'step'; readonly ticks: number }
  | { readonly kind: 'speed'; readonly speed: number }
  | { readonly kind: 'ping' }

/** The answer has the same `id`. A request with the `id` 0 is answered only if it is refused. */
export type Request = RequestBody & { readonly id: number }
