import type { ColorInput } from '../../engine/draw/color.ts'
import type { Samples } from './graph-row.ts'
import { DASH, MASK, numberText, type RowCursor } from './row-cursor.ts'
import { share, valueRow } from './rows.ts'
import { theme } from './theme.ts'

export interface Series {
  name: string
  samples: Samples
  color?: ColorInput
}

export interface PlotOptions {
  /** The ends of the scale. By default, the least and the greatest sample. */
  min?: number
  max?: number
  /** In CSS pixels. The default is 56. */
  height?: number
  /** The index of a sample to mark, and to show the value of in place of the newest. */
  mark?: number
  /** `?golden` masks it. */
  wallClock?: boolean
}

/** Only the newest samples are plotted. */
const MAX_SAMPLES = 4096

function rangeOf(all: readonly Series[], options: PlotOptions | undefined): [number, number] {
  let least = Infinity
  let most = -Infinity
  for (const { samples } of all) {
    for (let i = Math.max(0, samples.length - MAX_SAMPLES); i < samples.length; i++) {
      const value = samples.at(i)!
      if (!Number.isFinite(value)) continue
      least = Math.min(least, value)
      most = Math.max(most, value)
    }
  }
  return [options?.min ?? least, options?.max ?? most]
}

/** A column of pixels covers all that the line passes through there, so no spike is lost. */
function paintLine(cursor: RowCursor, samples: Samples, rgb: number, yOf: (value: number) => number): void {
  const { surface, left, right } = cursor
  const pen = surface.metrics.px(1)
  const count = Math.min(samples.length, MAX_SAMPLES)
  const first = samples.length - count
  const columns = Math.floor((right - left) / pen)
  const valueAt = (place: number): number => {
    const i = first + Math.floor(place)
    const part = place % 1
    return part === 0 ? samples.at(i)! : samples.at(i)! * (1 - part) + samples.at(i + 1)! * part
  }
  for (let column = 0; column < columns && count > 0; column++) {
    const from = (column * (count - 1)) / columns
    const to = ((column + 1) * (count - 1)) / columns
    let least = Math.min(valueAt(from), valueAt(to))
    let most = Math.max(valueAt(from), valueAt(to))
    for (let i = Math.ceil(from); i < to; i++) {
      least = Math.min(least, valueAt(i))
      most = Math.max(most, valueAt(i))
    }
    if (Number.isFinite(most - least))
      surface.rect(left + column * pen, yOf(most), pen, yOf(least) - yOf(most) + pen, rgb)
  }
}

export function plotRow(
  cursor: RowCursor,
  label: string,
  series: Samples | readonly Series[],
  options?: PlotOptions,
): void {
  const named = typeof (series as readonly unknown[]).at(0) === 'object'
  const all = named ? (series as readonly Series[]) : [{ name: label, samples: series as Samples }]
  const { surface, interaction, left, right } = cursor
  const { metrics } = surface
  const widget = cursor.scope.child('plot', label, cursor.run)
  widget.inputs.length = 0
  const masked = cursor.masked && options?.wallClock
  const [min, max] = rangeOf(all, options)
  const end = (value: number): string => {
    if (masked) return MASK
    return Number.isFinite(value) ? numberText(value, -1) : DASH
  }
  const count = all[0]?.samples.length ?? 0
  const marked = 1 - (count - 1 - (options?.mark ?? count - 1)) / Math.max(Math.min(count, MAX_SAMPLES) - 1, 1)
  const pointed = interaction.lit(widget) ? interaction.within.x / (right - left - 1) : Math.max(marked, 0)
  const colors = all.map(({ color }, i) => cursor.color(color, theme.series[i % theme.series.length]))

  if (named) valueRow(cursor, label, '')
  all.forEach(({ name, samples }, i) => {
    const back = Math.round((1 - pointed) * (Math.min(samples.length, MAX_SAMPLES) - 1))
    valueRow(cursor, name, samples.at(samples.length - 1 - back), { swatch: colors[i], wallClock: options?.wallClock })
  })
  cursor.transcript?.push(`plot from ${end(min)} to ${end(max)}`)
  const height = metrics.px(Math.min(Math.max(options?.height || 56, 32), 1000))
  if (!cursor.row(height + metrics.px(4))) return
  const top = cursor.top + metrics.px(2)
  const span = height - metrics.px(1)
  const yOf = (value: number): number => top + span - (max > min ? share(value - min, max - min, span) : span >> 1)
  surface.rect(left, top, right - left, height, theme.raised, 150)
  if (!masked) {
    if (min < 0 && max > 0) surface.rect(left, yOf(0), right - left, metrics.hairline, theme.control)
    all.forEach(({ samples }, i) => paintLine(cursor, samples, colors[i], yOf))
  }
  if (pointed < 1)
    surface.rect(left + Math.round(pointed * (right - left - 1)), top, metrics.hairline, height, theme.dim)
  for (const [text, y] of [
    [end(max), top],
    [end(min), top + height - metrics.line],
  ] as const) {
    surface.rect(left, y, text.length * metrics.cell + metrics.px(4), metrics.line, theme.panel, 200)
    surface.text(text, left + metrics.px(2), y, theme.dim, cursor.cells)
  }
  surface.hits.add(left, top, right - left, height, widget)
}
