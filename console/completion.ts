import { wordsFor, type WordsWanted } from './argument-types.ts'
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

function argumentWords(arg: Argument, typed: readonly Token[], wanted: WordsWanted): string[] {
  try {
    const before = typed.map((token) => token.text)
    return wordsFor(arg, before, wanted)
      .map(String)
      .filter((word) => word.toLowerCase().startsWith(wanted.prefix))
  } catch {
    // A game's completion source failed. Typing goes on without its words.
    return []
  }
}

/** A hint is painted on every frame, and a source may search a whole scene. So it is asked once for each text. */
const hinted = /* @__PURE__ */ new WeakMap<Argument, { text: string; words: string[] }>()

function hintWords(arg: Argument, typed: readonly Token[], wanted: WordsWanted, text: string): string[] {
  if (hinted.get(arg)?.text !== text) hinted.set(arg, { text, words: argumentWords(arg, typed, wanted).slice(0, 1) })
  return hinted.get(arg)!.words
}

/** The words that could complete the end of `text`. With `forHint`, only the first of them is sure to be there. */
export function complete(registry: Registry, text: string, forHint = false): Completion {
  const { statements, tailStart } = parse(text)
  const tokens = (statements.at(-1) ?? []).filter((token) => token.start >= tailStart)
  const partial = tokens.at(-1)?.end === text.length ? tokens.pop() : undefined
  const prefix = partial?.text.toLowerCase() ?? ''
  const match = registry.match(tokens)
  const args = match ? remaining(match.verb.args, match.rest) : []

  const verbWords = registry.nextWords(tokens.map((token) => token.text))
  let offered = verbWords.filter((word) => word.toLowerCase().startsWith(prefix))
  const wanted = { prefix, forHint }
  if (args[0] && !forHint) offered = offered.concat(argumentWords(args[0], match!.rest, wanted))
  else if (args[0] && partial) offered = offered.concat(hintWords(args[0], match!.rest, wanted, text))
  const words = [...new Set(offered)]
  const named = partial && words.length > 0 ? registry.match([...tokens, { ...partial, text: words[0] }]) : undefined
  const toCome = named?.rest.length === 0 ? named.verb.args : args.slice(partial ? 1 : 0)
  return { from: partial?.start ?? text.length, words, hint: toCome.map(argumentUsage).join(' ') }
}
