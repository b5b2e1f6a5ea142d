import type { LineDebugger, LineStop } from '../../../engine/debugger/line-debugger.ts'
import { pluginLink } from '../../../engine/debugger/plugin-link.ts'
import type { KeptState } from '../../../engine/devtools/capabilities.ts'
import { capability } from '../../../engine/devtools/current.ts'

const WRITE_BACK = "In updateEach, an entity's changes reach the world when the callback returns."

const mayBeInUpdateEach = (lines: LineDebugger, { frames }: LineStop): boolean =>
  frames.length > 1 && frames.some(({ file }) => lines.textOf(file)?.includes('updateEach'))

/** The state that `dump` reads, and a note on which moment that is. On the engine, a stop has its statement's own. */
export function shownState(): { state: KeptState; note: string } {
  const present = capability('state')
  const lines = pluginLink()?.debugger
  const stop = lines?.stop
  if (!stop) return { state: present, note: '' }
  const place = `${stop.file}:${stop.line}`
  if (!present.keep)
    return { state: present, note: `This is the end of the frame, and not ${place}. For that, type locals.` }
  if (stop.world) {
    const note = `This is the world ${stop.reason === 'error' ? `when ${place} threw` : `before ${place} ran`}.`
    return { state: stop.world as KeptState, note: mayBeInUpdateEach(lines, stop) ? `${note} ${WRITE_BACK}` : note }
  }
  if (stop.reason === 'error') return { state: present, note: `This is the world now, after ${place} threw.` }
  throw new Error(
    `the world was not kept at ${place}, which is too far from the hit or came during start-up. Set a breakpoint on that line, and continue`,
  )
}
