// How the verbs report the line debugger, in words and as data.
import { clip, plural } from '../../engine/base/text.ts'
import type { Breakpoint, LineDebugger, LineStop } from '../../engine/debugger/line-debugger.ts'

export const RECORDING = 'This is a recording: the frame has finished, and values are as they were before the line ran.'

export interface DebugState {
  /** Null unless the game is stopped at a line. `source` is the text of that line. */
  readonly stop: (Omit<LineStop, 'text' | 'world'> & { readonly source: string }) | null
  /** Rises with each stop, and each step. */
  readonly sequence: number
  /** Whether `break next` or a step waits for a statement. */
  readonly waiting: boolean
  readonly breakpoints: readonly Breakpoint[]
}

const sourceOf = ({ text, line }: LineStop): string =>
  clip(
    text
      .split(/\r\n?|\n/, line)
      .at(-1)!
      .trim(),
    200,
  )

export function debugState({ stop, sequence, waiting, breakpoints }: LineDebugger): DebugState {
  if (!stop) return { stop, sequence, waiting, breakpoints }
  const { text: _text, world: _world, ...rest } = stop
  return { stop: { ...rest, source: sourceOf(stop) }, sequence, waiting, breakpoints }
}

export function stopText(stop: LineStop): string {
  const { reason, file, line, frames, error, notes } = stop
  const why = { breakpoint: ', at a breakpoint', error: `, which threw: ${error}`, next: '', step: '' }[reason]
  return [`stopped at ${file}:${line} in ${frames[0].name}${why}`, `${line}  ${sourceOf(stop)}`, ...notes].join('\n')
}

export function breakpointText({ file, line, condition, fromHit, hits, problem }: Breakpoint): string {
  const words = [
    `${file}:${line}`,
    fromHit > 1 && `hit ${fromHit}`,
    condition && `if ${condition}`,
    hits > 0 && `(${plural(hits, 'hit')})`,
    problem && `(not active: ${problem})`,
  ]
  return words.filter(Boolean).join(' ')
}
