import { quote } from '../engine/base/text.ts'
import type { PanelSwitches } from './panel-switches.ts'
import type { Token } from './parser.ts'
import { didYouMean } from '../engine/base/suggest.ts'
import { type ArgumentSpecs, Verb, type VerbDefinition } from './verb.ts'

const MAX_NAME_WORDS = 4
const Rank = { beneath: 0, builtIn: 1, game: 2 }
const ORIGINS = ['alias', 'built-in', 'game'] as const

/** The verbs that every source of commands shares. Names match in any letter case. */
export class Registry {
  /** The panels that the verb `overlay` switches. People type their names as if they were verbs. */
  panels: PanelSwitches | null = null
  /** Is told of each statement that is about to run. */
  running: ((verb: Verb, statement: string) => void) | null = null
  /** Oldest first. A later verb hides an earlier one of its name until it is undone, so a game's own verb always wins. */
  readonly #verbs = new Map<string, { readonly verb: Verb; rank: number }[]>()
  #rank: number = Rank.game

  get all(): Verb[] {
    return [...this.#verbs.values()].map((stack) => stack.at(-1)!.verb).sort((a, b) => (a.name < b.name ? -1 : 1))
  }

  /** A verb added `beneath` is hidden by any other verb of the same name. */
  add<const Specs extends ArgumentSpecs = Record<never, never>>(
    definition: VerbDefinition<Specs>,
    place?: 'beneath',
  ): () => void {
    const verb = new Verb(definition as VerbDefinition)
    const key = verb.name.toLowerCase()
    const others = this.#verbs.get(key) ?? []
    const rank = place ? Rank.beneath : this.#rank
    this.#verbs.set(
      key,
      others.concat({ verb, rank }).sort((a, b) => a.rank - b.rank),
    )
    return () => {
      const rest = this.#verbs.get(key)?.filter((other) => other.verb !== verb) ?? []
      if (rest.length > 0) this.#verbs.set(key, rest)
      else this.#verbs.delete(key)
    }
  }

  /**
   * Marks the verbs that `work` adds as built in. A game's verb of the same name hides them, even if it was added
   * first.
   */
  asBuiltIn(work: () => void): void {
    this.#rank = Rank.builtIn
    try {
      work()
    } finally {
      this.#rank = Rank.game
    }
  }

  /** Marks all the verbs so far as built in. Call it once, before the game can add its own. */
  markBuiltIn(): void {
    for (const entry of [...this.#verbs.values()].flat()) entry.rank = Rank.builtIn
  }

  originOf(verb: Verb): (typeof ORIGINS)[number] {
    return ORIGINS[this.#verbs.get(verb.name.toLowerCase())!.find((entry) => entry.verb === verb)!.rank]
  }

  /** Whether `word` is a verb, or begins a subcommand. */
  has(word: string): boolean {
    return this.get(word) !== undefined || this.nextWords([word]).length > 0
  }

  get(name: string): Verb | undefined {
    return this.#verbs.get(name.toLowerCase())?.at(-1)!.verb
  }

  /** The verb with the longest name that begins `tokens`, and the tokens after that name. */
  match(tokens: readonly Token[]): { verb: Verb; rest: Token[] } | undefined {
    const words = tokens.slice(0, MAX_NAME_WORDS).map((token) => token.text)
    for (let count = words.length; count > 0; count--) {
      const verb = this.get(words.slice(0, count).join(' '))
      if (verb) return { verb, rest: tokens.slice(count) }
    }
    return undefined
  }

  /** The words that can follow `words` in the name of a verb. */
  nextWords(words: readonly string[]): string[] {
    const prefix = words.map((word) => `${word.toLowerCase()} `).join('')
    const names = this.all.filter(({ name }) => name.toLowerCase().startsWith(prefix))
    return [...new Set(names.map(({ name }) => name.split(' ')[words.length]))]
  }

  /** The line that was meant by a panel's name, alone or with a switch such as `off`. Otherwise ''. */
  overlayLine([name, ...rest]: readonly string[]): string {
    const panel = this.panels?.get(name)
    const isSwitch = /^(on|off|toggle|)$/i.test(rest.join(' '))
    return panel && isSwitch ? ['overlay', panel.name, ...rest].join(' ') : ''
  }

  unknown(word: string, ...rest: string[]): Error {
    const subcommands = this.nextWords([word])
    if (subcommands.length > 0) return new Error(`${word} needs one of: ${subcommands.join(', ')}`)
    const meant = this.overlayLine([word, ...rest]) || this.overlayLine([word])
    if (meant) return new Error(`${quote(word)} is a panel, not a verb. Type: ${meant}`)
    return new Error(
      `unknown verb ${quote(word)}.${didYouMean(word, this.nextWords([])) || ' Type help for the list.'}`,
    )
  }
}
