import type { Text } from '@codemirror/state'

const OPENERS = ['(', '[', '{']
const CLOSERS = [')', ']', '}']
/** How many characters away a match is looked for. */
const REACH = 20_000

/** Whether a character is outside strings, comments and regular expressions. */
type IsCode = (at: number) => boolean

/** The opening bracket that `closer` would close if it stood at `at`. Null also if that is no closing bracket. */
export function openerOf(doc: Text, at: number, closer: string, isCode: IsCode): number | null {
  const opener = OPENERS[CLOSERS.indexOf(closer)]
  if (!opener) return null
  const from = Math.max(0, at - REACH)
  const text = doc.sliceString(from, at)
  let depth = 1
  for (let i = text.length - 1; i >= 0; i--) {
    if ((text[i] !== opener && text[i] !== closer) || !isCode(from + i)) continue
    depth += text[i] === closer ? 1 : -1
    if (depth === 0) return from + i
  }
  return null
}

function closerOf(doc: Text, at: number, opener: string, isCode: IsCode): number | null {
  const closer = CLOSERS[OPENERS.indexOf(opener)]
  if (!closer) return null
  const text = doc.sliceString(at, at + REACH)
  let depth = 0
  for (let i = 0; i < text.length; i++) {
    if ((text[i] !== opener && text[i] !== closer) || !isCode(at + i)) continue
    depth += text[i] === opener ? 1 : -1
    if (depth === 0) return at + i
  }
  return null
}

/** The bracket beside the caret and its match, or nothing. */
export function bracketsAt(doc: Text, caret: number, isCode: IsCode): number[] {
  for (const at of [caret - 1, caret]) {
    if (at < 0 || at >= doc.length || !isCode(at)) continue
    const character = doc.sliceString(at, at + 1)
    const match = openerOf(doc, at, character, isCode) ?? closerOf(doc, at, character, isCode)
    if (match !== null) return [at, match]
  }
  return []
}
