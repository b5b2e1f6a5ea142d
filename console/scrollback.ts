import { clip } from '../engine/diagnostics/describe.ts'
import { MAX_LINE_LENGTH, MAX_SCROLLBACK } from './limits.ts'

export interface OutputLine {
  readonly kind: 'input' | 'reply' | 'error'
  readonly text: string
}

/** What the console has printed, oldest first. */
export class Scrollback {
  /** Replaced on every change, so a view can tell by identity. */
  lines: readonly OutputLine[] = []

  print(kind: OutputLine['kind'], text: string): void {
    if (text === '') return
    const added = text.split(/\r?\n/).map((line) => ({ kind, text: clip(line, MAX_LINE_LENGTH) }))
    this.lines = this.lines.concat(added).slice(-MAX_SCROLLBACK)
  }

  clear(): void {
    this.lines = []
  }
}
