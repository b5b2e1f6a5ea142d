import type { ColorInput } from '../../engine/draw/color.ts'
import { type GraphOptions, graphRow, type Samples } from './graph-row.ts'
import type { RowCursor } from './row-cursor.ts'
import { type BarOptions, barRow, pairRow, textRow, type Value, type ValueOptions, valueRow } from './rows.ts'

/** What a panel's function is given. Each call adds a row, and the function runs again on every frame. */
export class PanelUi {
  readonly #cursor: RowCursor

  /** @internal */
  constructor(cursor: RowCursor) {
    this.#cursor = cursor
  }

  /** True under `?golden`, when a panel should show nothing that differs from run to run. */
  get golden(): boolean {
    return this.#cursor.masked
  }

  /** A few words at the right of the title bar. */
  status(text: Value): void {
    this.#cursor.status = this.#cursor.format(text)
  }

  /** Text, wrapped to the panel's width. */
  text(text: Value, color?: ColorInput): void {
    textRow(this.#cursor, this.#cursor.format(text), color)
  }

  /** A label and a right-aligned value. Pass null for what was not measured, which shows a dash. */
  value(label: string, value: Value, options?: ValueOptions): void {
    valueRow(this.#cursor, this.#cursor.format(label), value, options)
  }

  /** A label and two columns, such as a mean and a worst. */
  pair(label: string, first: Value, second: Value, options?: ValueOptions): void {
    pairRow(this.#cursor, this.#cursor.format(label), first, second, options)
  }

  /** A value with a bar that is full at `max`. */
  bar(label: string, value: number | null, max = 1, options?: BarOptions): void {
    barRow(this.#cursor, this.#cursor.format(label), value, max, options)
  }

  /** The newest samples as a bar graph from zero. */
  graph(samples: Samples, options?: GraphOptions): void {
    graphRow(this.#cursor, samples, options)
  }
}
