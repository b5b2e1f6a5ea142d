// What the editor says under the code.
import { clip } from '../../engine/base/text.ts'
import { type StopLine, stopLineIn } from './debug-lines.ts'
import { type Editor, READ_ONLY } from './editor.ts'
import type { Tab } from './files/tab.ts'

export interface Status {
  readonly text: string
  readonly level: 'plain' | 'warning' | 'error'
}

/** The buffer's line that the saved file's diagnostic is on, or 0. */
export function diagnosticLine(tab: Tab): number {
  const { diagnostic, text } = tab.disk
  if (!diagnostic) return 0
  const { line, state } = tab.comparedWith(text).toNew(diagnostic.line)
  return state === 'lost' ? 0 : Math.min(line, tab.buffer.doc.lines)
}

function stopStatus({ line, state, kind, text }: StopLine, error: string): Status {
  if (state !== 'same')
    return { text: `stopped at a line that has been changed since it ran: ${clip(text.trim(), 200)}`, level: 'warning' }
  if (kind === 'error') return { text: `line ${line} threw: ${error}`, level: 'error' }
  return { text: kind === 'caller' ? `called from line ${line}` : `stopped before line ${line}`, level: 'warning' }
}

/** The most pressing thing to say. */
export function statusOf({ tab, bar, message, session, workspace }: Editor): Status {
  if (message) return { text: message.text, level: message.failed ? 'error' : 'plain' }
  if (!tab) return { text: bar ? '' : 'no file is open. Click open, or press Ctrl/Cmd+P', level: 'plain' }
  if (tab.problem) return { text: tab.problem, level: 'error' }
  const { diagnostic } = tab.disk
  if (diagnostic) {
    const line = diagnosticLine(tab)
    return {
      text: `${line ? `line ${line}` : 'the saved file'} does not compile: ${diagnostic.message}`,
      level: 'error',
    }
  }
  const stop = stopLineIn(tab, session)
  if (stop) return stopStatus(stop, session!.stop!.error)
  return { text: workspace.sources.writable ? '' : READ_ONLY, level: 'plain' }
}
