// What carries a replica's bytes. The link knows no more of Colyseus than this.

export interface WireEvents {
  readonly message: (bytes: Uint8Array) => void
  /** The connection has ended, whichever side ended it. */
  readonly closed: () => void
}

/** One connection to a room. */
export interface Wire {
  /** Gets a later connection the same seat. */
  readonly token: string
  send(bytes: Uint8Array): void
  /** Ends it as a bad link would, so that the room keeps the seat. */
  cut(): void
  /** Gives up the seat. */
  leave(): Promise<void>
}

/** Takes the seat of `token` if the room still has it, and else a new one. Sends no event before it has resolved. */
export type Dial = (events: WireEvents, token: string, signal: AbortSignal) => Promise<Wire>
