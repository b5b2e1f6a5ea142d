import { isText, type Storage } from '../engine/base/storage.ts'
import { StoredMap } from '../engine/base/stored-map.ts'
import { clip } from '../engine/base/text.ts'
import type { complete } from './completion.ts'
import { loadHistory, storeInHistory } from './history.ts'
import { MAX_LINE_LENGTH } from './limits.ts'
import { LineEditor } from './line-editor.ts'
import { Registry } from './registry.ts'
import { Runner, type RunnerHost } from './runner.ts'
import { Scripts } from './scripts.ts'
import { Scrollback } from './scrollback.ts'
import type { Reply } from './verb.ts'
import type { Watches } from './watches.ts'

export interface PromptHost extends RunnerHost {
  /** Called after a statement has run, since it may have changed anything. */
  ran(reply: Reply): void
}

/** The console without its keys and pixels: verbs, the line being typed, and what was printed. */
export class Prompt {
  open = false
  /** Rows scrolled back from the newest. The view keeps it in range. */
  scroll = 0
  /** Asks the view to scroll to the start of the newest reply, once. A long reply otherwise shows its end. */
  scrollToStart = false
  readonly verbs = new Registry()
  readonly scrollback = new Scrollback()
  /** Null until the console first opens, which loads it. */
  complete: typeof complete | null = null
  readonly editor = new LineEditor(
    (text, forHint) => this.complete?.(this.verbs, text, forHint) ?? { from: 0, words: [], hint: '' },
  )
  readonly scripts = new Scripts()
  /** The replay file that was last saved, or dropped on the console. */
  readonly dropped: { replay: string | null } = { replay: null }
  /** Null until the verb `watch` has loaded. */
  watches: Watches | null = null
  /** From a chord such as `ctrl+g` to its line. */
  readonly binds: StoredMap<string>
  readonly storage: Storage
  readonly #runner: Runner
  readonly #host: PromptHost

  constructor(host: PromptHost, storage: Storage) {
    this.#host = host
    this.#runner = new Runner(this.verbs, host)
    this.storage = storage
    this.binds = new StoredMap(storage, 'binds', isText)
    this.editor.history = loadHistory(storage)
  }

  /** Runs a line from any source, and prints it with its replies. */
  run(line: string): Promise<Reply> {
    this.scrollToStart = false
    if (typeof line === 'string') this.scrollback.print('input', `> ${clip(line, 400)}`)
    const running = this.#runner.run(line, (reply, isReceipt) => {
      // After `clear`, the caller and a screen reader get the receipt, and the console stays empty.
      if (isReceipt && this.scrollback.lines.length === 0) this.#host.ran(reply)
      else this.say(reply)
    })
    void running.then(this.storage.flush)
    return running
  }

  runUnprinted(line: string): Promise<Reply> {
    return this.#runner.run(line)
  }

  /** Null once all the built-in verbs are there. */
  loadVerbs(): Promise<unknown> | null {
    return this.#host.loadVerbs?.() ?? null
  }

  say(reply: Reply): void {
    this.scrollback.print(reply.ok ? 'reply' : 'error', reply.text)
    this.scroll = 0
    this.#host.ran(reply)
  }

  submit(): void {
    const line = this.editor.submit()
    if (!line) return
    if (line.length <= MAX_LINE_LENGTH) storeInHistory(this.storage, line)
    void this.run(line)
  }

  dispose(): void {
    this.#runner.stopped = true
    this.storage.flush()
  }
}
