import { realNow } from '../../time/real-time.ts'
import { encodeMessage } from '../codec/index.ts'
import type { Answer } from '../messages.ts'
import { MAX_BUFFERED_BYTES, MAX_REQUESTS_PER_SECOND, MAX_WAITING_ANSWERS } from './limits.ts'

/** What a transport gives the room for each client. */
export interface Socket {
  /** Sent, and not yet taken by the network. */
  readonly bufferedBytes: number
  send(bytes: Uint8Array): void
  terminate(): void
}

/** The messages of one update, encoded once for all clients. */
export interface Round {
  readonly changes: readonly Uint8Array[]
  readonly whole: () => readonly Uint8Array[]
}

/** One client's link. A client that is slow misses updates, and gets the whole world when it has caught up. */
export class Connection {
  readonly player: number
  readonly #socket: Socket
  #needsWhole = true
  #answers: Answer[] = []
  #secondEndMs = 0
  #requests = 0

  constructor(player: number, socket: Socket) {
    this.player = player
    this.#socket = socket
  }

  get #full(): boolean {
    return this.#socket.bufferedBytes > MAX_BUFFERED_BYTES
  }

  /** Counts a request, and returns whether it is within the limit. */
  admits(): boolean {
    if (realNow() >= this.#secondEndMs) {
      this.#secondEndMs = realNow() + 1000
      this.#requests = 0
    }
    this.#requests++
    return this.#requests <= MAX_REQUESTS_PER_SECOND
  }

  answerAfterUpdate(answer: Answer): void {
    if (this.#answers.length < MAX_WAITING_ANSWERS) this.#answers.push(answer)
    else this.#socket.terminate()
  }

  /** For a request that changed nothing. */
  answerNow(answer: Answer): void {
    if (this.#full) this.answerAfterUpdate(answer)
    else this.#socket.send(encodeMessage(answer))
  }

  sendRound(round: Round): void {
    if (this.#full) {
      this.#needsWhole = true
      return
    }
    const socket = this.#socket
    for (const bytes of this.#needsWhole ? round.whole() : round.changes) socket.send(bytes)
    this.#needsWhole = false
    for (const answer of this.#answers) socket.send(encodeMessage(answer))
    this.#answers = []
  }
}
