import { clip, countText, errorText, quote } from '../engine/diagnostics/describe.ts'
import { MAX_LINE_LENGTH, MAX_REPLY_LENGTH } from './limits.ts'
import { parse, type Token } from './parser.ts'
import type { Registry } from './registry.ts'
import type { Reply } from './verb.ts'

const failure = (text: string): Reply => ({ ok: false, text, data: undefined })

function toReply(result: unknown): Reply {
  if (result === undefined || result === null) return { ok: true, text: '', data: undefined }
  if (typeof result === 'string') return { ok: true, text: result, data: undefined }
  const { text, data, ok } = result as Partial<Reply>
  if (typeof text === 'string') return { ok: ok !== false, text, data }
  try {
    return { ok: true, text: JSON.stringify(result) ?? '', data: result }
  } catch {
    return { ok: true, text: errorText(result), data: result }
  }
}

/**
 * Runs command lines for every source. Lines start in the order they arrive, and the statements of one line wait for
 * each other. A line that waits holds no other up, so a verb can run a line, and one that hangs cannot wedge the console.
 */
export class Runner {
  readonly #registry: Registry
  readonly #busy: () => boolean
  #deferred = 0

  /** While `busy` (inside a tick, a render or a panel), a line waits for the game's callback to return. */
  constructor(registry: Registry, busy: () => boolean) {
    this.#registry = registry
    this.#busy = busy
  }

  /** Never rejects. A line stops at its first failure, and the reply has the text of each statement that ran. */
  async run(line: string): Promise<Reply> {
    if (typeof line !== 'string') return failure(`a command line is a string, got ${quote(line)}`)
    if (line.length > MAX_LINE_LENGTH) {
      return failure(
        `the line has ${countText(line.length)} characters, and the limit is ${countText(MAX_LINE_LENGTH)}`,
      )
    }
    if (this.#deferred > 0 || this.#busy()) {
      this.#deferred++
      await Promise.resolve()
      this.#deferred--
    }
    const { statements, openQuoteAt } = parse(line)
    if (openQuoteAt >= 0) return failure(`the quote at column ${openQuoteAt + 1} is never closed`)

    const texts: string[] = []
    let last = toReply(undefined)
    for (const tokens of statements) {
      const outcome = this.#runStatement(tokens, line)
      last = outcome instanceof Promise ? await outcome : outcome
      if (last.text) texts.push(last.text)
      if (!last.ok) break
    }
    return { ...last, text: clip(texts.join('\n'), MAX_REPLY_LENGTH) }
  }

  #runStatement(tokens: Token[], source: string): Reply | Promise<Reply> {
    const match = this.#registry.match(tokens)
    if (!match) return failure(this.#registry.unknown(tokens[0].text).message)
    const { verb, rest } = match
    const failed = (error: unknown): Reply => failure(`${verb.name}: ${errorText(error)}`)
    try {
      const result = verb.run(verb.readArguments(rest, source))
      const later = typeof (result as Partial<Promise<unknown>> | undefined)?.then === 'function'
      return later ? Promise.resolve(result).then(toReply).catch(failed) : toReply(result)
    } catch (error) {
      return failed(error)
    }
  }
}
