import type { RowCursor } from '../row-cursor.ts'
import { controlRow, paintField, paintName, readTyped } from './control.ts'

const TEXT = { type: 'string' } as const

export function textField(cursor: RowCursor, label: string, value: string): string {
  const widget = cursor.control('text field', label)
  const input = cursor.take(widget)
  if (input) value = readTyped(widget, TEXT, input.typed, value)
  const text = String(value ?? '')
  widget.editValue = text
  if (controlRow(cursor, label, text)) {
    const x = paintName(cursor, label)
    paintField(cursor, widget, x, cursor.right - x, text)
  }
  return value
}
