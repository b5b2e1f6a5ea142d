import type { Completion } from './completion.ts'
import { MAX_HISTORY } from './limits.ts'
import { quoteWord } from './parser.ts'

function commonPrefix(words: readonly string[]): string {
  let length = words[0].length
  const first = words[0].toLowerCase()
  for (const word of words) while (!word.toLowerCase().startsWith(first.slice(0, length))) length--
  return words[0].slice(0, length)
}

/** The line being typed, its history and its completion. It reads no keys: the host pushes edits in. */
export class LineEditor {
  text = ''
  caret = 0
  /** The other end of the selection. It equals `caret` when nothing is selected. */
  anchor = 0
  /** Oldest first. */
  history: string[] = []
  /** The words that Tab is cycling through, and which one is in the line. */
  choices: readonly string[] = []
  choice = -1
  /** While true, `text` is what the history is searched for. */
  searching = false

  readonly #complete: (textBeforeCaret: string, forHint?: boolean) => Completion
  #choiceFrom = 0
  /** How many lines back in the history the text came from. At 0 it is the user's own. */
  #recalled = 0
  #draft = ''
  /** How many newer matches the search has passed over. */
  #skipped = 0

  constructor(complete: (textBeforeCaret: string, forHint?: boolean) => Completion) {
    this.#complete = complete
  }

  /** What to show, dimmed, after the text: the end of the likeliest word, then the arguments to come. */
  get hint(): string {
    if (this.searching || this.text.trim() === '' || this.caret < this.text.length) return ''
    const { from, words, hint } = this.#complete(this.text, true)
    const typed = this.text.length - from
    if (typed === 0) return hint
    const ending = words[0] && quoteWord(words[0]) === words[0] ? words[0].slice(typed) : ''
    return hint ? `${ending} ${hint}` : ending
  }

  /** The line that the search has found, or ''. */
  get found(): string {
    const matches = this.#matches()
    return matches[Math.min(this.#skipped, matches.length - 1)] ?? ''
  }

  /** Starts to search the history for the text, or goes on to an older match. */
  search(): void {
    if (this.searching) this.#skipped++
    else {
      this.searching = true
      this.#skipped = 0
      this.choices = []
    }
  }

  /** Ends the search. With `accept`, the line that was found becomes the text. Otherwise the text is unchanged. */
  endSearch(accept: boolean): void {
    const found = this.searching && accept && this.found
    this.searching = false
    if (found) this.edit(found)
  }

  /** Takes the text and selection as the host's text field has them. */
  edit(text: string, caret = text.length, anchor = caret): void {
    if (text !== this.text) this.#skipped = 0
    if (text !== this.text || caret !== this.caret) this.choices = []
    this.text = text
    this.caret = Math.max(0, Math.min(caret, text.length))
    this.anchor = Math.max(0, Math.min(anchor, text.length))
  }

  /** Empties the line and returns what it held. */
  submit(): string {
    // A search that found nothing must not run the words that were searched for.
    if (this.searching && !this.found) return ''
    this.endSearch(true)
    const line = this.text.trim()
    if (line && line !== this.history.at(-1)) this.history = [...this.history, line].slice(-MAX_HISTORY)
    this.#recalled = 0
    this.edit('')
    return line
  }

  /** Moves one line back (1) or forward (-1) in the history. Coming forward again restores what was being typed. */
  recall(direction: 1 | -1): void {
    if (this.searching) {
      this.endSearch(true)
      return
    }
    const recalled = this.#recalled + direction
    if (recalled < 0 || recalled > this.history.length) return
    if (this.#recalled === 0) this.#draft = this.text
    this.#recalled = recalled
    this.edit(recalled === 0 ? this.#draft : this.history[this.history.length - recalled])
  }

  /** Completes a lone match. With several, it fills in what they share, and later presses cycle through them. */
  tab(direction: 1 | -1 = 1): void {
    if (this.searching) {
      this.endSearch(true)
      return
    }
    const { choices } = this
    if (choices.length > 0) {
      this.choice =
        this.choice < 0 && direction < 0
          ? choices.length - 1
          : (this.choice + direction + choices.length) % choices.length
      this.#replace(this.#choiceFrom, quoteWord(choices[this.choice]))
      this.choices = choices
      return
    }
    const { from, words } = this.#complete(this.text.slice(0, this.caret))
    if (words.length === 1) this.#replace(from, `${quoteWord(words[0])} `)
    if (words.length < 2) return
    const shared = commonPrefix(words)
    if (quoteWord(shared) === shared) this.#replace(from, shared)
    this.choices = words
    this.choice = -1
    this.#choiceFrom = from
  }

  /** Takes one of the listed words. */
  choose(index: number): void {
    this.#replace(this.#choiceFrom, `${quoteWord(this.choices[index])} `)
  }

  /** Newest first, each once. */
  #matches(): string[] {
    const wanted = this.text.toLowerCase()
    return [...new Set(this.history.toReversed())].filter((line) => line.toLowerCase().includes(wanted))
  }

  #replace(from: number, word: string): void {
    this.edit(this.text.slice(0, from) + word + this.text.slice(this.caret), from + word.length)
  }
}
