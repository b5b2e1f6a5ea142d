import type { RowCursor } from '../../../ui/row-cursor.ts'
import { theme } from '../../../ui/theme.ts'
import type { Widget } from '../../../ui/widget.ts'
import { controlRow, paintCentred, paintPlate } from '../../../ui/widgets/control.ts'

interface Button<Label> {
  readonly label: Label
  readonly tip: string
  /** Why it cannot be used now, or ''. */
  readonly off: string
  readonly lit: boolean
}

/** Buttons that were clicked, until the pointer leaves. Their tooltips would cover what the click did. */
const justClicked = new WeakSet<Widget>()

function paintButton(cursor: RowCursor, widget: Widget, button: Button<string>, x: number, width: number): void {
  const { surface, interaction, top } = cursor
  const { label, tip, off, lit } = button
  const pointed = interaction.lit(widget)
  const offColor = pointed ? theme.dim : theme.faint
  const textColor = lit ? theme.accent : theme.text
  const plateColor = lit ? theme.selection : theme.control
  paintPlate(cursor, widget, x, width, off ? theme.raised : plateColor)
  paintCentred(cursor, label, x, width, off ? offColor : textColor)
  if (!pointed) justClicked.delete(widget)
  if (justClicked.has(widget)) return
  surface.hits.add(x, top, width, surface.metrics.title, { tip: off ? `${tip}\nOff: ${off}` : tip })
}

/** Buttons as wide as their labels need. One that is off is faint, and its click is still returned. */
export function buttonsRow<Label extends string>(cursor: RowCursor, buttons: readonly Button<Label>[]): Label | null {
  const { surface, left, right } = cursor
  const gap = surface.metrics.px(2)
  const widgets = buttons.map(({ label }) => cursor.control('button', label))
  const texts = buttons.map(({ label, lit, off }) => (lit ? `[${label}]` : `${label}${off && ' (off)'}`))
  const shown = controlRow(cursor, texts.join(' | '), '')
  const cellsBefore = (i: number): number => buttons.slice(0, i).reduce((sum, { label }) => sum + label.length + 2, 0)
  const edge = (i: number): number =>
    left + Math.round(((right + gap - left) * cellsBefore(i)) / cellsBefore(buttons.length))
  let clicked: Label | null = null
  buttons.forEach((button, i) => {
    const { label, off } = button
    const widget = widgets[i]
    if (clicked === null && cursor.take(widget)) {
      clicked = label
      justClicked.add(widget)
      widget.error = off && `${label} is off: ${off}`
    }
    if (shown) paintButton(cursor, widget, button, edge(i), edge(i + 1) - edge(i) - gap)
  })
  return clicked
}
