import { MAX_WATCHES } from './limits.ts'
import type { Reply } from './verb.ts'

export interface Watch {
  readonly line: string
  reply: Reply
  running: boolean
}

/** Lines that are run again and again, for the `watch` panel. */
export class Watches {
  list: readonly Watch[] = []
  readonly #run: (line: string) => Promise<Reply>
  readonly #changed: () => void
  /** How many lines are on their first run. They count towards the limit, which stops a line that watches itself. */
  #trying = 0

  constructor(runUnprinted: (line: string) => Promise<Reply>, changed: () => void) {
    this.#run = runUnprinted
    this.#changed = changed
  }

  /** Runs the line once, and keeps it only if that worked. */
  async add(line: string): Promise<Reply> {
    if (this.list.length + this.#trying >= MAX_WATCHES)
      throw new Error(`up to ${MAX_WATCHES} lines are watched. Use unwatch first.`)
    this.#trying++
    const reply = await this.#run(line)
    this.#trying--
    if (reply.ok && !this.list.some((watch) => watch.line === line))
      this.list = [...this.list, { line, reply, running: false }]
    return reply
  }

  refresh(): void {
    for (const watch of this.list) if (!watch.running) void this.#refresh(watch)
  }

  async #refresh(watch: Watch): Promise<void> {
    watch.running = true
    const before = watch.reply.text
    watch.reply = await this.#run(watch.line)
    watch.running = false
    if (watch.reply.text !== before) this.#changed()
  }
}
