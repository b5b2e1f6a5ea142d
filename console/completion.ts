import { wordsFor } from './argument-types.ts'
import { parse, type Token } from './parser.ts'
import type { Registry } from './registry.ts'
import { type Argument, argumentUsage, tokensFor } from './verb.ts'

export interface Completion {
  /** Where the word being typed begins. */
  readonly from: number
  readonly words: readonly string[]
  /** The arguments that are still to come. */
  readonly hint: string
}

/** The arguments that `typed` has not filled yet. */
function remaining(args: readonly Argument[], typed: readonly Token[]): readonly Argument[] {
  let next = 0
  let index = 0
  while (index < args.length && next < typed.length) {
    next += tokensFor(args[index], typed, next)
    if (next <= typed.length) index++
  }
  return args.slice(index)
}

/** The words that could complete the end of `text`. */
export function complete(registry: Registry, text: string): Completion {
  const { statements, tailStart } = parse(text)
  const tokens = (statements.at(-1) ?? []).filter((token) => token.start >= tailStart)
  const partial = tokens.at(-1)?.end === text.length ? tokens.pop() : undefined
  const prefix = partial?.text.toLowerCase() ?? ''
  const match = registry.match(tokens)
  const args = match ? remaining(match.verb.args, match.rest) : []

  let offered = registry.nextWords(tokens.map((token) => token.text))
  try {
    if (args[0]) {
      const typed = match!.rest.map((token) => token.text)
      offered = [...offered, ...wordsFor(args[0], typed).map(String)]
    }
  } catch {
    // A game's completion source failed. Typing goes on without its words.
  }
  const words = [...new Set(offered)].filter((word) => word.toLowerCase().startsWith(prefix))
  const named = partial && words.length > 0 ? registry.match([...tokens, { ...partial, text: words[0] }]) : undefined
  const toCome = named?.rest.length === 0 ? named.verb.args : args.slice(partial ? 1 : 0)
  return { from: partial?.start ?? text.length, words, hint: toCome.map(argumentUsage).join(' ') }
}
