import { real, realNow } from '../../time/real-time.ts'

/** Runs work after a delay, in the order in which it was given, also when the delay gets shorter. */
export class DelayLine {
  #waiting: { readonly due: number; readonly work: () => void }[] = []
  #timer: unknown

  add(ms: number, work: () => void): void {
    if (ms === 0 && this.#waiting.length === 0) return work()
    this.#waiting.push({ due: realNow() + ms, work })
    if (this.#waiting.length === 1) this.#wait()
  }

  clear(): void {
    this.#waiting = []
    real.clearTimeout(this.#timer as never)
  }

  #wait(): void {
    real.clearTimeout(this.#timer as never)
    this.#timer = real.setTimeout(() => this.#runDue(), Math.max(0, this.#waiting[0].due - realNow()))
  }

  #runDue(): void {
    try {
      while (this.#waiting.length > 0 && this.#waiting[0].due <= realNow()) this.#waiting.shift()!.work()
    } finally {
      if (this.#waiting.length > 0) this.#wait()
    }
  }
}
