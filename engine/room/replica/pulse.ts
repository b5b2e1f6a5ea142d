import type { GameInput } from '../../simulation/input.ts'
import { real, realNow } from '../../time/real-time.ts'

const KEYS_MS = 16
const PING_MS = 500
/** The link is lost after this many pings with no message. A timeout would also fire in a page that was suspended. */
const SILENT_PINGS = 30

export interface PulseLink {
  sendKeys(keys: readonly string[]): void
  ping(): Promise<unknown>
  fellSilent(): void
}

/** What a joined replica sends by itself, with or without a frame loop: its keys as they change, and pings. */
export class Pulse {
  roundTripMs: number | null = null
  readonly #input: GameInput
  readonly #link: PulseLink
  #keysTimer: unknown
  #pingTimer: unknown
  #silentPings = 0

  constructor(input: GameInput, link: PulseLink) {
    this.#input = input
    this.#link = link
  }

  start(): void {
    // The room has let go of the keys, so those that are still held count as a change.
    this.#input.restore([])
    this.#watchKeys()
    void this.#ping()
  }

  stop(): void {
    this.roundTripMs = null
    real.clearTimeout(this.#keysTimer as never)
    real.clearTimeout(this.#pingTimer as never)
  }

  /** Call for each message from the room. */
  heard(): void {
    this.#silentPings = 0
  }

  sendChangedKeys(): void {
    if (this.#input.sample()) this.#link.sendKeys(this.#input.keys)
  }

  #watchKeys(): void {
    this.#keysTimer = real.setTimeout(() => this.#watchKeys(), KEYS_MS)
    this.sendChangedKeys()
  }

  async #ping(): Promise<void> {
    this.#silentPings++
    if (this.#silentPings > SILENT_PINGS) return this.#link.fellSilent()
    this.#pingTimer = real.setTimeout(() => void this.#ping(), PING_MS)
    const sentAt = realNow()
    try {
      await this.#link.ping()
      this.roundTripMs = realNow() - sentAt
    } catch {
      this.roundTripMs = null
    }
  }
}
