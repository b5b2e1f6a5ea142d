import { oneLine } from '../../../engine/base/text.ts'
import { table } from '../../table.ts'

export const MAX_FUNCTIONS = 500

export interface Place {
  /** '' for a function without one. */
  readonly name: string
  /** Null for the browser's own work. */
  readonly file: string | null
  /** From 1. */
  readonly line: number | null
}

export interface ProfileReport {
  /** How long the page was sampled, and how much of that its main thread worked. */
  readonly ms: number
  readonly busyMs: number
  readonly functions: readonly (Place & { readonly selfMs: number; readonly totalMs: number })[]
  readonly notes: readonly string[]
}

export function profileText({ ms, busyMs, functions, notes }: ProfileReport): string {
  const rows = functions.map(({ name, file, line, selfMs, totalMs }) => [
    selfMs.toFixed(1),
    `${((100 * selfMs) / busyMs).toFixed(1)}%`,
    totalMs.toFixed(1),
    oneLine(name) || '(anonymous)',
    file === null ? 'the browser' : `${oneLine(file)}:${line}`,
  ])
  return [
    `The main thread worked for ${busyMs.toFixed(0)} of ${ms.toFixed(0)} ms. Shares are of that work.`,
    table([['self ms', 'share', 'total ms', 'function', 'where'], ...rows]),
    ...notes,
  ].join('\n')
}
