import { errorText } from '../base/text.ts'
import { pageLog } from '../log/page-log.ts'
import type { RequestBody } from '../room/messages.ts'
import type { RoomLink } from '../room/room-link.ts'
import { real, realNow } from '../time/real-time.ts'

/** Half of what a room takes from one client, which leaves the rest for its keys. */
const SENDS_PER_WINDOW = 12
const WINDOW_MS = 100

interface Asked {
  body: RequestBody
  /** The field that it sets, if it does. */
  readonly target: string | undefined
  readonly answer: Promise<unknown>
  readonly settle: (answer: Promise<unknown>) => void
}

/** Sends the devtools' requests to a room in order, and within its rate limit. */
export class ReplicaRequests {
  /** The latest refusal that no caller has shown, until the next request. */
  refusal = ''
  readonly #link: RoomLink
  readonly #changed: () => void
  readonly #waiting: Asked[] = []
  readonly #sent = new Set<Asked>()
  #collected: Promise<unknown>[] | null = null
  #window = { endMs: 0, sends: 0 }
  #resting = false

  constructor(link: RoomLink, changed: () => void) {
    this.#link = link
    this.#changed = changed
  }

  /** One write to a `target` is on its way at a time, and of those that wait behind it, as in a drag, the last counts. */
  send(body: RequestBody, target?: string): Promise<unknown> {
    const last = this.#waiting.at(-1)
    const asked = target !== undefined && last?.target === target ? last : this.#enqueue(body, target)
    asked.body = body
    this.refusal = ''
    this.#collected?.push(asked.answer)
    this.#sendWaiting()
    return asked.answer
  }

  /** The latest request to a target that has not been answered. */
  unanswered(target: string): RequestBody | undefined {
    return [...this.#sent, ...this.#waiting].findLast((asked) => asked.target === target)?.body
  }

  async asking<T>(work: () => T): Promise<[result: T, answers: unknown[]]> {
    const collected: Promise<unknown>[] = []
    let result: T
    this.#collected = collected
    try {
      result = work()
    } finally {
      this.#collected = null
    }
    const outcomes = await Promise.allSettled(collected)
    const refusals = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [errorText(outcome.reason)] : []))
    if (refusals.length === 0) return [result, await Promise.all(collected)]
    const taken = outcomes.length - refusals.length
    throw new Error(taken > 0 ? `the room took only ${taken} of ${outcomes.length} edits: ${refusals[0]}` : refusals[0])
  }

  answered(): Promise<unknown> {
    return Promise.all([...this.#sent, ...this.#waiting].map(({ answer }) => answer))
  }

  #enqueue(body: RequestBody, target: string | undefined): Asked {
    let settle!: Asked['settle']
    const answer = new Promise((resolve) => {
      settle = resolve
    })
    const shownByCaller = this.#collected !== null
    answer.catch((error: unknown) => {
      if (shownByCaller) return
      this.refusal = `a request to the room failed: ${errorText(error)}`
      pageLog.add('error', this.refusal, '')
      this.#changed()
    })
    const asked = { body, target, answer, settle }
    this.#waiting.push(asked)
    return asked
  }

  #sendWaiting(): void {
    while (this.#waiting.length > 0 && !this.#resting) {
      const [next] = this.#waiting
      if (next.target !== undefined && [...this.#sent].some(({ target }) => target === next.target)) return
      if (realNow() >= this.#window.endMs) this.#window = { endMs: realNow() + WINDOW_MS, sends: 0 }
      if (this.#window.sends === SENDS_PER_WINDOW) return this.#rest()
      this.#window.sends++
      this.#waiting.shift()
      this.#sent.add(next)
      next.settle(
        this.#link.request(next.body).finally(() => {
          this.#sent.delete(next)
          this.#sendWaiting()
          this.#changed()
        }),
      )
    }
  }

  #rest(): void {
    this.#resting = true
    real.setTimeout(() => {
      this.#resting = false
      this.#sendWaiting()
    }, this.#window.endMs - realNow())
  }
}
