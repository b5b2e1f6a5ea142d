import { real } from '../../time/real-time.ts'
import type { Answer } from '../messages.ts'

interface Waiting {
  readonly resolve: (value: unknown) => void
  readonly reject: (error: Error) => void
  readonly timer: unknown
}

/** The requests that wait for their answers. */
export class Requests {
  readonly #waiting = new Map<number, Waiting>()
  #lastId = 0

  /** `send` is given the request's id. If it throws, that is the answer. */
  ask(patienceMs: number, send: (id: number) => void): Promise<unknown> {
    this.#lastId++
    const id = this.#lastId
    return new Promise((resolve, reject) => {
      const error = `the room did not answer in ${Math.round(patienceMs / 1000)} s`
      const timer = real.setTimeout(() => this.answer({ kind: 'answer', id, error }), patienceMs)
      this.#waiting.set(id, { resolve, reject, timer })
      try {
        send(id)
      } catch (failure) {
        this.#take(id)?.reject(failure as Error)
      }
    })
  }

  answer({ id, error, value }: Answer): void {
    const waiting = this.#take(id)
    if (error) waiting?.reject(new Error(error))
    else waiting?.resolve(value)
  }

  rejectAll(error: string): void {
    for (const id of this.#waiting.keys()) this.answer({ kind: 'answer', id, error })
  }

  #take(id: number): Waiting | undefined {
    const waiting = this.#waiting.get(id)
    this.#waiting.delete(id)
    if (waiting) real.clearTimeout(waiting.timer as never)
    return waiting
  }
}
