import { errorText } from '../../base/text.ts'
import { real, realNow } from '../../time/real-time.ts'
import { DelayLine } from './delay-line.ts'
import type { Dial, Wire } from './wire.ts'

/** How long a room has, from the dial on, to send its world. */
const JOIN_MS = 15_000
const LEAVE_MS = 1000
const FIRST_RETRY_MS = 100
const LAST_RETRY_MS = 2000
export const GIVE_UP_SECONDS = 120

export interface ConnectionEvents {
  readonly message: (bytes: Uint8Array) => void
  /** A wire was lost, or could not be had. Unless `isFinal`, another will be tried. */
  readonly lost: (reason: string, isFinal: boolean) => void
}

/** Keeps a wire to the room: dials again when one is lost, and adds the simulated lag. */
export class Connection {
  lagMs = 0
  readonly #dial: Dial
  readonly #events: ConnectionEvents
  readonly #incoming = new DelayLine()
  readonly #outgoing = new DelayLine()
  #wire: Wire | null = null
  /** Aborted when its wire is no longer wanted. */
  #attempt = new AbortController()
  #token = ''
  /** Starts the next dial, or ends the present one when it has taken too long. */
  #timer: unknown
  #failures = 0
  #giveUpAt = 0

  constructor(dial: Dial, events: ConnectionEvents) {
    this.#dial = dial
    this.#events = events
  }

  async open(): Promise<void> {
    this.#attempt = new AbortController()
    const { signal } = this.#attempt
    const fail = (reason: string): void => {
      if (!signal.aborted) this.lose(reason)
    }
    const message = (bytes: Uint8Array): void => {
      if (!signal.aborted) this.#incoming.add(this.lagMs / 2, () => this.#events.message(bytes))
    }
    this.#timer = real.setTimeout(
      () =>
        fail(`it has not answered in ${JOIN_MS / 1000} s. Check that the room runs, and is not stopped in a debugger`),
      JOIN_MS + this.lagMs,
    )
    try {
      const wire = await this.#dial({ message, closed: () => fail('the connection closed') }, this.#token, signal)
      if (signal.aborted) return await wire.leave()
      this.#wire = wire
      this.#token = wire.token
    } catch (error) {
      fail(errorText(error))
    }
  }

  /** The wire has brought the room's world, so it counts as working. */
  confirm(): void {
    real.clearTimeout(this.#timer as never)
    this.#failures = 0
  }

  send(bytes: Uint8Array): void {
    this.#outgoing.add(this.lagMs / 2, () => this.#wire?.send(bytes))
  }

  /** Cuts the wire, and dials again: after `waitMs` if that is given, and else at once, and then ever more slowly. */
  lose(reason: string, waitMs?: number): void {
    this.#release()?.cut()
    if (this.#failures === 0 || waitMs !== undefined)
      this.#giveUpAt = realNow() + (waitMs ?? 0) + GIVE_UP_SECONDS * 1000
    const backOffMs = this.#failures === 0 ? 0 : Math.min(FIRST_RETRY_MS * 2 ** (this.#failures - 1), LAST_RETRY_MS)
    this.#failures++
    const isFinal = realNow() > this.#giveUpAt
    if (!isFinal) this.#timer = real.setTimeout(() => void this.open(), waitMs ?? backOffMs)
    this.#events.lost(reason, isFinal)
  }

  async close(): Promise<void> {
    const wire = this.#release()
    if (!wire) return
    const timer = real.setTimeout(() => wire.cut(), LEAVE_MS)
    await wire.leave()
    real.clearTimeout(timer as never)
  }

  #release(): Wire | null {
    const wire = this.#wire
    this.#wire = null
    this.#attempt.abort()
    this.#incoming.clear()
    this.#outgoing.clear()
    real.clearTimeout(this.#timer as never)
    return wire
  }
}
