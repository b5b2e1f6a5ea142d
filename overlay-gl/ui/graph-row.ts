import type { ColorInput } from '../../engine/draw/color.ts'
import { numberText, type RowCursor } from './row-cursor.ts'
import { share } from './rows.ts'
import { theme } from './theme.ts'

/** An array, a typed array or a ring. Index 0 is the oldest sample. */
export interface Samples {
  readonly length: number
  at(index: number): number | undefined
}

export interface GraphOptions {
  /** The value at the top. By default, the largest sample, or two and a half budgets. */
  max?: number
  /** Draws a line here. Samples well over it turn amber, then red. */
  budget?: number
  color?: ColorInput
  /** How many samples fill the width. By default, as many as there are. */
  span?: number
}

/** A bar for each of the newest samples, at most one to a CSS pixel, with the newest at the right. */
export function graphRow(cursor: RowCursor, samples: Samples, options?: GraphOptions): void {
  const { surface, left, right } = cursor
  const { metrics } = surface
  const height = metrics.px(theme.graphHeight)
  const span = Math.max(1, Math.min(options?.span ?? samples.length, cursor.cells * theme.cellWidth))
  const from = Math.max(0, samples.length - span)
  let largest = 0
  const scalesItself = options?.max === undefined && options?.budget === undefined
  if (scalesItself || cursor.transcript)
    for (let i = from; i < samples.length; i++) largest = Math.max(largest, samples.at(i) || 0)
  cursor.transcript?.push(
    cursor.masked ? 'graph masked' : `graph of ${samples.length - from}, highest ${numberText(largest, -1)}`,
  )
  if (!cursor.row(height + 2 * metrics.px(2))) return

  const top = cursor.top + metrics.px(2)
  const width = right - left
  const budget = options?.budget ?? Infinity
  const max = options?.max ?? (budget < Infinity ? budget * 2.5 : largest)
  surface.rect(left, top, width, height, theme.raised, 150)
  if (cursor.masked) surface.text('masked', left + ((width - 6 * metrics.cell) >> 1), top + metrics.px(6), theme.faint)
  else {
    const calm = cursor.color(options?.color, budget < Infinity ? theme.graphGood : theme.accent)
    for (let i = from; i < samples.length; i++) {
      const value = samples.at(i) || 0
      const slot = span - samples.length + i
      const x = Math.round((slot * width) / span)
      const bar = share(value, max, height)
      let rgb = calm
      if (value > budget * 2.2) rgb = theme.error
      else if (value > budget * 1.3) rgb = theme.warning
      surface.rect(left + x, top + height - bar, Math.round(((slot + 1) * width) / span) - x, bar, rgb)
    }
  }
  if (budget <= max)
    surface.rect(left, top + height - share(budget, max, height), width, metrics.hairline, theme.dim, 200)
}
