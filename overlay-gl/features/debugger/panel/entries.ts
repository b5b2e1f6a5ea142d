// What the panel's lists say of each thing, and in which colours.
import { plural, quote } from '../../../../engine/base/text.ts'
import type { Breakpoint, StackFrame } from '../../../../engine/debugger/line-debugger.ts'
import { placeText } from '../../../../engine/places/places.ts'
import { theme } from '../../../ui/theme.ts'
import type { Entry } from './rows.ts'
import type { VariableRow } from './variable-tree.ts'
import type { Watch } from './watches.ts'

const READ_NOW = 'It was not recorded. This is its value now, which may have changed since the statement.'

/** The fields of these say more than the name of their class. */
const PLAIN_CLASS = /^(Vector[234]|Euler|Quaternion|Color) (?=\{)/

type Place = Pick<StackFrame, 'file' | 'line'>

/** Leaves out the folders of a path that is longer than `most`. */
export function shortPlace(place: Place, most: number): string {
  const whole = placeText(place)
  return whole.length <= most ? whole : whole.replace(/^.*\//, '…/')
}

export function frameEntry(frame: StackFrame): Entry {
  const value = shortPlace(frame, 24)
  const remark = value === placeText(frame) ? '' : frame.file
  return { name: frame.name, value, nameColor: theme.text, valueColor: theme.dim, remark }
}

export function variableEntry({ kind, name, text, changed, now }: VariableRow): Entry {
  if (kind !== 'variable')
    return { name, value: '', nameColor: kind === 'scope' ? theme.accent : theme.faint, valueColor: theme.text }
  const shorter = text.replace(PLAIN_CLASS, '')
  const entry = { name, value: text, shorter, nameColor: theme.dim, valueColor: theme.text }
  if (now) return { ...entry, valueColor: theme.dim, tag: 'now', remark: READ_NOW }
  return changed ? { ...entry, name: `${name} *`, nameColor: theme.warning, valueColor: theme.warning } : entry
}

export function watchEntry({ expression, text, failed }: Watch): Entry {
  const shorter = text.replace(`bad expression ${quote(expression)}: `, '')
  return { name: expression, value: text, shorter, nameColor: theme.dim, valueColor: failed ? theme.faint : theme.text }
}

export function breakpointEntry(breakpoint: Breakpoint, stoppedAt: Place | null): Entry {
  const { file, line, hits, problem } = breakpoint
  const name = shortPlace(breakpoint, 28)
  const here = stoppedAt?.file === file && stoppedAt.line === line
  const color = here ? theme.warning : theme.text
  const remark = name === placeText(breakpoint) ? '' : file
  return { name, value: plural(hits, 'hit'), nameColor: problem ? theme.dim : color, valueColor: theme.dim, remark }
}

/** Such as `if fall < 0, from hit 3`, or ''. */
export function conditionText({ condition, fromHit }: Breakpoint): string {
  return [condition && `if ${condition}`, fromHit > 1 && `from hit ${fromHit}`].filter(Boolean).join(', ')
}
