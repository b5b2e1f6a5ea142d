import { clip } from '../engine/diagnostics/describe.ts'
import { complete } from './completion.ts'
import { LineEditor } from './line-editor.ts'
import { Registry } from './registry.ts'
import { Runner } from './runner.ts'
import { Scrollback } from './scrollback.ts'
import type { Reply } from './verb.ts'

export interface PromptHost {
  /** True inside a tick, a render or a panel, where a command must not run. */
  busy(): boolean
  /** A line has run, and may have changed anything. */
  ran(): void
}

/** The console without its keys and pixels: verbs, the line being typed, and what was printed. */
export class Prompt {
  open = false
  /** Rows scrolled back from the newest. The view keeps it in range. */
  scroll = 0
  readonly verbs = new Registry()
  readonly scrollback = new Scrollback()
  readonly editor = new LineEditor((text) => complete(this.verbs, text))
  readonly #runner: Runner
  readonly #host: PromptHost

  constructor(host: PromptHost) {
    this.#host = host
    this.#runner = new Runner(this.verbs, () => host.busy())
  }

  /** Runs a line from any source, and prints it with its reply. */
  async run(line: string): Promise<Reply> {
    if (typeof line === 'string') this.scrollback.print('input', `> ${clip(line, 400)}`)
    const reply = await this.#runner.run(line)
    this.scrollback.print(reply.ok ? 'reply' : 'error', reply.text)
    this.scroll = 0
    this.#host.ran()
    return reply
  }

  submit(): void {
    const line = this.editor.submit()
    if (line) void this.run(line)
  }
}
