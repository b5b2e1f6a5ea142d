import type { Texture } from 'three'
import type { ColorInput } from '../../engine/draw/color.ts'
import { type GraphOptions, graphRow, type Samples } from './graph-row.ts'
import { type ImageOptions, imageRow } from './image-row.ts'
import { Sketch } from './sketch.ts'
import { type Column, tableRows } from './table-row.ts'
import type { RowCursor } from './row-cursor.ts'
import { type BarOptions, barRow, pairRow, textRow, type Value, type ValueOptions, valueRow } from './rows.ts'

/** What a panel's function is given. Each call adds a row, and the function runs again on every frame. */
export class PanelUi {
  readonly #cursor: RowCursor
  readonly #sketch: Sketch

  /** @internal */
  constructor(cursor: RowCursor) {
    this.#cursor = cursor
    this.#sketch = new Sketch(cursor)
  }

  /** True under `?golden`, when a panel should show nothing that differs from run to run. */
  get golden(): boolean {
    return this.#cursor.masked
  }

  /** True twice a second, after a command, and when the panel is read: the time to work out what is costly. */
  get refresh(): boolean {
    return this.#cursor.refresh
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

  /** A heading and a line for each row. The first column is a label, and the others are right-aligned. */
  table(columns: readonly (string | Column)[], rows: readonly (readonly Value[])[]): void {
    tableRows(this.#cursor, columns, rows)
  }

  /** A texture that the game has uploaded or rendered to, as a live thumbnail. */
  image(texture: Texture, options?: ImageOptions): void {
    imageRow(this.#cursor, texture, options)
  }

  /** A row of this many CSS pixels to paint freely. The sketch is good until the next call of this. */
  sketch(height: number): Sketch {
    return this.#sketch.begin(height)
  }
}
