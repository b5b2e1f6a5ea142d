import { type ChangeDesc, ChangeSet, type ChangeSpec, type Line, Text } from '@codemirror/state'
import { Comparison, linesOf, revertOf } from './line-diff.ts'

const MAX_UNDO_STEPS = 1000

/** The caret is at `head`. */
export interface Selection {
  readonly anchor: number
  readonly head: number
}

/** What an undo or a redo does, and the selection that it leaves. */
export interface Step {
  readonly changes: ChangeSet
  readonly selection: Selection
}

export const caretAt = (head: number): Selection => ({ anchor: head, head })

/** A text that is being edited, with its selection and its undo history. Lines end in `\n` alone. */
export class TextBuffer {
  doc: Text
  selection = caretAt(0)
  /** The column that the caret returns to while it moves up and down. */
  goalColumn: number | null = null
  /** Oldest first. */
  undoSteps: Step[] = []
  redoSteps: Step[] = []
  readonly #changed: (changes: ChangeDesc) => void
  #group = ''

  constructor(text: string, changed: (changes: ChangeDesc) => void = () => {}) {
    this.doc = Text.of(linesOf(text))
    this.#changed = changed
  }

  get from(): number {
    return Math.min(this.selection.anchor, this.selection.head)
  }

  get to(): number {
    return Math.max(this.selection.anchor, this.selection.head)
  }

  get selected(): string {
    return this.doc.sliceString(this.from, this.to)
  }

  get caretLine(): Line {
    return this.doc.lineAt(this.selection.head)
  }

  /** The line of this number, or the nearest that there is. */
  line(number: number): Line {
    return this.doc.line(Math.max(1, Math.min(this.doc.lines, number)))
  }

  select(anchor: number, head = anchor): void {
    const within = (at: number): number => Math.max(0, Math.min(this.doc.length, at))
    this.selection = { anchor: within(anchor), head: within(head) }
    this.goalColumn = null
    this.#group = ''
  }

  /** Edits of one `group` that follow each other, with no move between them, are undone together. */
  edit(spec: ChangeSpec, selection?: Selection, group = ''): void {
    const changes = ChangeSet.of(spec, this.doc.length)
    if (changes.empty) return
    const { anchor, head } = this.selection
    const joined = group !== '' && group === this.#group ? this.undoSteps.pop() : undefined
    const back = this.#apply({
      changes,
      selection: selection ?? { anchor: changes.mapPos(anchor, 1), head: changes.mapPos(head, 1) },
    })
    this.undoSteps.push(joined ? { ...joined, changes: back.changes.compose(joined.changes) } : back)
    if (this.undoSteps.length > MAX_UNDO_STEPS) this.undoSteps.shift()
    this.redoSteps = []
    this.#group = group
  }

  /** Replaces a range, by default the selection, and leaves the caret after the new text. */
  replace(text: string, group = '', from = this.from, to = this.to): void {
    const insert = Text.of(text.split(/\r\n?|\n/))
    this.edit({ from, to, insert }, caretAt(from + insert.length), group)
  }

  /** Changes only the lines that differ, so that the caret stays where it is. It is one undo step. */
  setText(text: string): void {
    const { hunks, oldLines } = new Comparison(linesOf(text), this.doc)
    this.edit(hunks.map((hunk) => revertOf(this.doc, hunk, oldLines)))
  }

  undo(): void {
    const step = this.undoSteps.pop()
    if (step) this.redoSteps.push(this.#apply(step))
  }

  redo(): void {
    const step = this.redoSteps.pop()
    if (step) this.undoSteps.push(this.#apply(step))
  }

  /** Returns the step that takes it back. */
  #apply({ changes, selection }: Step): Step {
    const back = { changes: changes.invert(this.doc), selection: this.selection }
    this.doc = changes.apply(this.doc)
    this.select(selection.anchor, selection.head)
    this.#changed(changes.desc)
    return back
  }
}
