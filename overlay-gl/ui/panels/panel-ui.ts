import type { Texture } from 'three'
import type { ColorInput } from '../../../engine/draw/color.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import { type GraphOptions, graphRow, type Samples } from '../graph-row.ts'
import { type ImageOptions, imageRow } from '../image-row.ts'
import { type PlotOptions, plotRow, type Series } from '../plot-row.ts'
import { Sketch } from '../sketch.ts'
import { type Column, tableRows } from '../table-row.ts'
import type { RowCursor } from '../row-cursor.ts'
import { type BarOptions, barRow, pairRow, textRow, type Value, type ValueOptions, valueRow } from '../rows.ts'
import { button, buttonRow, tabs, toggle } from '../widgets/buttons.ts'
import { colorRow } from '../widgets/color.ts'
import { group } from '../widgets/groups.ts'
import { choice, type Items, type ListOptions, listRows } from '../widgets/lists.ts'
import { type NumberOptions, numberRow, slider, vectorRow } from '../widgets/numbers.ts'
import { textField } from '../widgets/text-field.ts'
import { tooltip } from '../widgets/tooltip.ts'

/**
 * What a panel's function is given. Each call adds a row, and the function runs again on every frame.
 * A widget takes a value and returns the new one.
 */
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

  /**
   * Caches rows that change only on `refresh` or when `key` changes. In between, while the game runs, the cached rows
   * are painted and `content` is not called. Call it the same number of times in each run, and do not nest it.
   */
  still(content: (ui: PanelUi) => void, key?: unknown): void {
    this.#cursor.still(content, this, key)
  }

  /**
   * Says what the widgets after it edit, such as the selected unit or its id. When that changes, a half-typed value or
   * a drag is dropped, and never goes to the next one.
   */
  about(owner: unknown): void {
    this.#cursor.owner = owner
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

  /** Lines over a shared scale, which may reach below zero. The pointer reads a value off them. */
  plot(label: string, series: Samples | readonly Series[], options?: PlotOptions): void {
    plotRow(this.#cursor, this.#cursor.format(label), series, options)
  }

  /**
   * True once for each click. With a reason in `off`, it shows that and cannot be clicked.
   * @example if (ui.button('respawn')) player.respawn()
   */
  button(label: string, options?: { off?: string | undefined }): boolean {
    return button(this.#cursor, String(label), options?.off)
  }

  /** Buttons side by side, with those in `lit` marked. Returns the one that was clicked, or null. */
  buttons<const Label extends string>(labels: readonly Label[], options?: { lit?: readonly string[] }): Label | null {
    return buttonRow(this.#cursor, labels, options?.lit ?? [])
  }

  /** @example god = ui.toggle('god mode', god) */
  toggle(label: string, value: boolean): boolean {
    return toggle(this.#cursor, String(label), value)
  }

  /** @example fog.density = ui.slider('fog', fog.density, 0, 0.1) */
  slider(label: string, value: number, min = 0, max = 1, options?: Pick<NumberOptions, 'step'>): number {
    return slider(this.#cursor, String(label), value, min, max, options?.step)
  }

  /** A number to drag sideways, or to click and type. */
  number(label: string, value: number, options?: NumberOptions): number {
    return numberRow(this.#cursor, String(label), value, options)
  }

  /**
   * Returns `value` itself until it is changed, and then a new `{ x, y, z }`.
   * @example mesh.position.copy(ui.vector('position', mesh.position))
   */
  vector(label: string, value: Vec3, options?: NumberOptions): Vec3 {
    return vectorRow(this.#cursor, String(label), value, options)
  }

  /** Returns 0xRRGGBB. */
  color(label: string, value: ColorInput): number {
    return colorRow(this.#cursor, String(label), value)
  }

  /** Returns the new text once Enter is pressed, or the pointer presses elsewhere. */
  textField(label: string, value: string): string {
    return textField(this.#cursor, String(label), value)
  }

  /** One of some words, from a list that opens under it. */
  choice<const Word extends string>(label: string, value: Word, words: readonly Word[]): Word {
    return choice(this.#cursor, String(label), value, words)
  }

  /** One of a few words, side by side. `label` is not painted: it names the widget. */
  tabs<const Word extends string>(label: string, value: Word, words: readonly Word[]): Word {
    return tabs(this.#cursor, String(label), value, words)
  }

  /**
   * A scrolling list that asks only for the items in sight. It takes and returns the selected index, or -1.
   * @example picked = ui.list('units', picked, { length: 100_000, at: (i) => units[i].name })
   */
  list(label: string, selected: number, items: Items, options: ListOptions = {}): number {
    return listRows(this.#cursor, String(label), selected, items, options)
  }

  /** A heading that folds. `content` runs only while it is open, which it is at first. Returns whether it is. */
  section(label: string, content: () => void, options?: { open?: boolean }): boolean {
    return group(this.#cursor, 'section', String(label), content, options?.open ?? true)
  }

  /** A node that indents its content, and is closed at first. Returns whether it is open. */
  tree(label: string, content: () => void, options?: { open?: boolean }): boolean {
    return group(this.#cursor, 'tree', String(label), content, options?.open ?? false)
  }

  /** Text that shows while the pointer rests on the row before. */
  tooltip(text: string): void {
    tooltip(this.#cursor, String(text))
  }
}
