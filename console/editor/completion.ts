import type { LineDebugger } from '../../engine/debugger/line-debugger.ts'
import { localsAt } from './debug-lines.ts'
import type { Tab } from './files/tab.ts'
import { wordAround } from './text/motions.ts'
import { wordCounts } from './text/words.ts'

const MAX_CHOICES = 50
const MAX_PATH_LENGTH = 200
/** `ball.position.` before the word that is being typed. */
const OWNER = /(?<![\p{ID_Continue}$.])(?:[\p{ID_Start}$_][\p{ID_Continue}$]*[?!]?\.)+$/u

export interface Choice {
  readonly word: string
  /** Its value at the stop, or ''. */
  readonly value: string
}

export interface Completion {
  /** Where the word starts. It ends at the caret. */
  readonly from: number
  readonly choices: readonly Choice[]
  chosen: number
  /** False where what was typed is a whole word already, until an arrow key picks another. Enter then breaks the line. */
  takesEnter: boolean
}

/** The stop's variables, or the fields of one, and then the file's words. `asked` is true on Ctrl+Space. */
export function complete(tab: Tab, session: LineDebugger | null, asked: boolean): Completion | null {
  const { doc, selection, caretLine } = tab.buffer
  const { from, to } = wordAround(doc, selection.head)
  const typed = doc.sliceString(from, selection.head)
  const before = doc.sliceString(Math.max(caretLine.from, from - MAX_PATH_LENGTH), from)
  const owner = OWNER.exec(before)?.[0]
    .split(/[?!]?\./)
    .slice(0, -1)
  if (/^\d/.test(typed) || (!asked && typed === '' && !owner)) return null

  const variables = !owner && before.endsWith('.') && !before.endsWith('...') ? [] : localsAt(session, owner ?? [])
  const live = new Map(variables.map(({ name, text }) => [name, text]))
  const counts = asked || typed !== '' ? wordCounts(doc, typed) : new Map<string, number>()
  const underCaret = doc.sliceString(from, to)
  if (counts.get(underCaret) === 1) counts.delete(underCaret)

  const fits = (word: string): boolean => word.toLowerCase().startsWith(typed.toLowerCase()) && !/^\d/.test(word)
  const rank = (word: string): number => Number(!word.startsWith(typed))
  const inFile = [...counts.keys()].sort((a, b) => rank(a) - rank(b) || counts.get(b)! - counts.get(a)!)
  const words = new Set([...[...live.keys()].filter(fits), ...inFile])
  const isWhole = words.delete(typed)
  if (words.size === 0) return null
  const choices = [...words].slice(0, MAX_CHOICES).map((word) => ({ word, value: live.get(word) ?? '' }))
  return { from, choices, chosen: 0, takesEnter: asked || !isWhole }
}
