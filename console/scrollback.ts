import { clip } from '../engine/base/text.ts'
import { MAX_LINE_LENGTH, MAX_REPLY_LENGTH, MAX_SCROLLBACK } from './limits.ts'

export interface OutputLine {
  readonly kind: 'input' | 'reply' | 'error'
  readonly text: string
}

/** A place in the output: the index of a line, and an offset into its text. */
export interface Spot {
  readonly line: number
  readonly offset: number
}

/** What the console has printed, oldest first. */
export class Scrollback {
  /** Replaced on every change, so a view can tell by identity. */
  lines: readonly OutputLine[] = []
  /** The selected part, its start first. New output ends it. */
  selection: readonly [Spot, Spot] | null = null

  print(kind: OutputLine['kind'], text: string): void {
    if (text === '') return
    const rows = clip(text, MAX_REPLY_LENGTH).split(/\r?\n/)
    const added = rows.map((line) => ({ kind, text: clip(line, MAX_LINE_LENGTH) }))
    this.lines = this.lines.concat(added).slice(-MAX_SCROLLBACK)
    this.selection = null
  }

  select(a: Spot, b: Spot): void {
    const order = a.line - b.line || a.offset - b.offset
    if (order === 0) this.selection = null
    else this.selection = order < 0 ? [a, b] : [b, a]
  }

  /** The selection, or else the last reply. */
  get copyable(): string {
    const { lines, selection } = this
    if (selection) {
      const [from, to] = selection
      const texts = lines.slice(from.line, to.line + 1).map(({ text }) => text)
      texts.push(texts.pop()!.slice(0, to.offset))
      return texts.join('\n').slice(from.offset)
    }
    const end = lines.findLastIndex(({ kind }) => kind !== 'input') + 1
    const start = lines.slice(0, end).findLastIndex(({ kind }) => kind === 'input') + 1
    return lines
      .slice(start, end)
      .map(({ text }) => text)
      .join('\n')
  }

  clear(): void {
    this.lines = []
    this.selection = null
  }
}
