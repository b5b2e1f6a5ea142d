import { clip, countText, errorText, quote } from '../engine/base/text.ts'
import { MAX_LINE_LENGTH, MAX_NESTING, MAX_REPLY_LENGTH, MAX_STATEMENTS } from './limits.ts'
import { lineNumberAt, parse, type Token } from './parser.ts'
import type { Registry } from './registry.ts'
import { isName, type Reply } from './verb.ts'

/** A verb returns this to run more statements in its place. The words after an alias's name are appended to them. */
export class Expansion {
  readonly kind: 'alias' | 'script'
  readonly name: string
  readonly source: string

  constructor(kind: Expansion['kind'], name: string, source: string) {
    this.kind = kind
    this.name = name
    this.source = source
  }
}

/**
 * A verb returns this for a reply that would be noise among others, as that of `wait` is in a script. It is given only
 * if the whole line has no other text.
 */
export class Receipt {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

export interface RunnerHost {
  /** True inside a tick, a render or a panel. A line then waits for the game's callback to return. */
  busy(): boolean
  /** Null once all the built-in verbs are there. */
  loadVerbs?(): Promise<unknown> | null
}

/** The state of one line while it runs. */
interface Run {
  /** The aliases and scripts it is inside of, outermost first. */
  readonly chain: Expansion[]
  readonly said: (reply: Reply) => void
  statements: number
  /** The text of the latest `Receipt`. */
  receipt: string
}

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

function lineProblem(line: unknown): string {
  if (typeof line !== 'string') return `a command line is a string, got ${quote(line)}`
  if (line.length <= MAX_LINE_LENGTH) return ''
  return `the line has ${countText(line.length)} characters, and the limit is ${countText(MAX_LINE_LENGTH)}`
}

function nestingProblem(chain: readonly Expansion[], next: Expansion): string {
  const first = chain.findIndex(({ kind, name }) => kind === next.kind && name === next.name)
  if (first < 0) return chain.length < MAX_NESTING ? '' : `aliases and scripts nest up to ${MAX_NESTING} deep`
  const loop = [...chain.slice(first), next].map(({ name }) => name).join(' → ')
  return `${next.kind} ${quote(next.name)} calls itself: ${loop}`
}

/**
 * Runs command lines from every source. Lines start in the order they arrive, and a line's statements run one after
 * another. A waiting line does not block other lines, so a verb can run a line, and a hung line cannot block the
 * console.
 */
export class Runner {
  /** Once set, lines that are under way run no further statement. */
  stopped = false
  readonly #registry: Registry
  readonly #host: RunnerHost
  #waiting: Promise<unknown> | null = null
  #deferred = 0

  constructor(registry: Registry, host: RunnerHost) {
    this.#registry = registry
    this.#host = host
  }

  /**
   * Never rejects. A line stops at its first failure, and the reply has the text of each statement that ran.
   * `onReply` is called with each statement's reply as it arrives, and at the end with a receipt if one is due.
   */
  async run(line: string, onReply?: (reply: Reply, isReceipt?: boolean) => void): Promise<Reply> {
    let text = ''
    const said = (reply: Reply): void => {
      if (reply.text)
        text += `${text && '\n'}${clip(reply.text, text.length < MAX_REPLY_LENGTH ? MAX_REPLY_LENGTH : 1)}`
      onReply?.(reply)
    }
    const problem = lineProblem(line)
    if (problem) {
      said(failure(problem))
      return failure(problem)
    }
    if (this.#waiting || !this.#isKnown(line)) {
      this.#waiting ??= this.#host.loadVerbs?.() ?? null
      const loading = this.#waiting
      if (loading) await loading
      this.#waiting = null
    }
    if (this.#deferred > 0 || this.#host.busy()) {
      this.#deferred++
      await Promise.resolve()
      this.#deferred--
    }
    const run: Run = { chain: [], said, statements: 0, receipt: '' }
    const last = await this.#runSource(line, run)
    if (text === '' && run.receipt) {
      text = run.receipt
      onReply?.({ ...last, text }, true)
    }
    // If the text is too long, keep the failure's reason and drop the earlier replies.
    const long = text.length > MAX_REPLY_LENGTH
    return { ...last, text: clip(long && !last.ok ? last.text : text, MAX_REPLY_LENGTH) }
  }

  /**
   * Whether the line means the same once the remaining verbs have loaded. If so, it runs at once, before the next tick.
   */
  #isKnown(line: string): boolean {
    return parse(line).statements.every((tokens) => {
      const match = this.#registry.match(tokens)
      // A word after the verb may turn out to be a subcommand.
      return match && !isName(match.rest[0]?.text)
    })
  }

  async #runSource(source: string, run: Run): Promise<Reply> {
    const { statements, openQuoteAt } = parse(source)
    const inside = run.chain.at(-1)
    const say = (reply: Reply, at: number): Reply => {
      const line = !reply.ok && inside?.kind === 'script' ? ` line ${lineNumberAt(source, at)}` : ''
      const placed = reply.ok || !inside ? reply : { ...reply, text: `${inside.name}${line}: ${reply.text}` }
      run.said(placed)
      return placed
    }
    if (openQuoteAt >= 0) {
      const column =
        source
          .slice(0, openQuoteAt)
          .split(/[\r\n]/)
          .at(-1)!.length + 1
      return say(failure(`the quote at column ${column} is never closed`), openQuoteAt)
    }

    let last = toReply(undefined)
    for (const tokens of statements) {
      const { start } = tokens[0]
      if (this.stopped) return say(failure('this overlay was disposed'), start)
      run.statements++
      if (run.statements > MAX_STATEMENTS)
        return say(failure(`one line runs up to ${countText(MAX_STATEMENTS)} statements`), start)
      const outcome = this.#runStatement(tokens, source, run)
      if (outcome instanceof Expansion) {
        const problem = nestingProblem(run.chain, outcome)
        if (problem) return say(failure(problem), start)
        run.chain.push(outcome)
        last = await this.#runSource(outcome.source, run)
        run.chain.pop()
        if (outcome.kind === 'script') run.receipt = `ran ${outcome.name}`
      } else last = say(outcome instanceof Promise ? await outcome : outcome, start)
      if (!last.ok) break
    }
    return last
  }

  #runStatement(tokens: Token[], source: string, run: Run): Reply | Promise<Reply> | Expansion {
    const [first, ...others] = tokens.map(({ text }) => text)
    const match = this.#registry.match(tokens)
    if (!match) return failure(this.#registry.unknown(first, ...others).message)
    const { verb, rest } = match
    // Some verbs have the name of a panel, and `physics on` is then meant for the panel.
    const advised = (reply: Reply): Reply => {
      const meant = !reply.ok && this.#registry.overlayLine([first, ...others])
      return meant ? { ...reply, text: `${reply.text}\nTo switch the panel, type: ${meant}` } : reply
    }
    const failed = (error: unknown): Reply => advised(failure(`${verb.name}: ${errorText(error)}`))
    const answered = (result: unknown): Reply => {
      if (!(result instanceof Receipt)) return advised(toReply(result))
      run.receipt = result.text
      return toReply(undefined)
    }
    try {
      const values = verb.readArguments(rest, source)
      this.#registry.running?.(verb, source.slice(tokens[0].start, tokens.at(-1)!.end))
      const result = verb.run(values)
      if (result instanceof Expansion) {
        if (result.kind === 'script' || rest.length === 0) return result
        return new Expansion('alias', result.name, `${result.source} ${source.slice(rest[0].start, rest.at(-1)!.end)}`)
      }
      const later = typeof (result as Partial<Promise<unknown>> | undefined)?.then === 'function'
      return later ? Promise.resolve(result).then(answered).catch(failed) : answered(result)
    } catch (error) {
      return failed(error)
    }
  }
}
