import { type Range, runAt, wholeLine } from '../../../../console/editor/text/motions.ts'
import type { Grip, Target } from '../../../ui/hit-map.ts'
import type { ViewContext } from './context.ts'
import type { Grid } from './grid.ts'

/** Presses this close in time, on the same spot, make a double or a triple click. */
const REPEAT_MS = 500

/** The event that the overlay is handling. A `Grip` has neither its keys, its time nor its sideways scroll. */
export const pointerEvent = (): Partial<WheelEvent> => (window.event as WheelEvent | undefined) ?? {}

/** Selects and scrolls the code by mouse, wheel and finger. */
export class CodePointer implements Target {
  readonly drags = 'mouse'
  readonly keepsFocus = true
  /** Of the last paint. */
  grid: Grid | null = null
  readonly #context: ViewContext
  /** The drag under way, and what its press selected. */
  #drag: { grip: Grip; start: Range } | null = null
  #last = { x: NaN, y: NaN, ms: 0, count: 0 }

  constructor(context: ViewContext) {
    this.#context = context
  }

  /** False while the pointer rests where it was pressed, as it does while the user types. */
  get moved(): boolean {
    const { x, y } = this.#context.interaction
    return x !== this.#last.x || y !== this.#last.y
  }

  click(grip: Grip): void {
    this.#select(grip, this.#press(grip))
    this.#context.editor.changed()
  }

  drag(grip: Grip): void {
    if (this.#drag?.grip !== grip) this.#drag = { grip, start: this.#press(grip) }
    this.#select(grip, this.#drag.start)
    this.#context.editor.changed()
  }

  drop(): void {
    this.#drag = null
  }

  scroll(pixels: number): boolean {
    const { buffer, viewport } = this.grid!.tab
    const { line, cell, scale } = this.#context.surface.metrics
    const { deltaX = 0, shiftKey } = pointerEvent()
    if (!shiftKey) viewport.top += pixels / line
    const sideways = deltaX * scale + (shiftKey ? pixels : 0)
    if (sideways !== 0) viewport.scrollSideways(buffer, sideways / cell)
    viewport.fit(buffer)
    this.#context.editor.changed()
    return true
  }

  /** A drag that is held outside the code scrolls on. Call it after each paint. */
  dragOn(): void {
    const drag = this.#drag
    if (!drag || !this.#context.interaction.dragging) return
    const { selection } = this.grid!.tab.buffer
    this.#select(drag.grip, drag.start)
    if (this.grid!.tab.buffer.selection.head !== selection.head) this.#context.paintAgain()
  }

  /** Counts the press, and returns what it selects. */
  #press({ startX: x, startY: y }: Grip): Range {
    const { editor, surface } = this.#context
    const { timeStamp: ms = 0, shiftKey } = pointerEvent()
    const last = this.#last
    const again = ms - last.ms < REPEAT_MS && Math.hypot(x - last.x, y - last.y) < surface.metrics.cell
    this.#last = { x, y, ms, count: again ? (last.count % 3) + 1 : 1 }
    editor.inBar = false
    editor.pinned = null
    editor.completion = null
    editor.message = null
    this.#context.takeKeys()
    const { anchor } = this.grid!.tab.buffer.selection
    return shiftKey ? { from: anchor, to: anchor } : this.#unitAt(x, y)
  }

  /** A place, a word or a line, by the count of clicks. */
  #unitAt(x: number, y: number): Range {
    const grid = this.grid!
    const { doc } = grid.tab.buffer
    const { count } = this.#last
    const at = grid.placeAt(x, y, count > 1)
    if (count === 1) return { from: at, to: at }
    return count === 2 ? runAt(doc, at) : wholeLine(doc, at)
  }

  #select({ x, y }: Grip, start: Range): void {
    const grid = this.grid!
    const { buffer, viewport } = grid.tab
    const end = this.#unitAt(x, y)
    if (end.from < start.from) buffer.select(start.to, end.from)
    else buffer.select(start.from, Math.max(start.to, end.to))
    if (!grid.pointOf(grid.placeAt(x, y)) && this.#drag) viewport.revealCaret()
  }
}
