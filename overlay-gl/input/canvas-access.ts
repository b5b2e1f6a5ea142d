import { type Box, contains } from '../ui/hit-map.ts'
import { canvasPoint, type Place } from './canvas-point.ts'
import { isSent, listenFirst } from './event-origin.ts'
import { holds } from './holds.ts'
import type { HtmlClearer } from './html-clearer.ts'

export interface AccessNeeds {
  readonly consoleOpen: () => boolean
  /** Where the last paint put the console, the panels and the notices, in device pixels. */
  readonly paintedBoxes: () => readonly Box[]
  /** The focus is in HTML that has given way. */
  readonly focusHidden: () => void
  readonly failed: (error: unknown) => void
}

/** Decides which pointer events are meant for the canvas, and has HTML that covers the part in use give way. */
export class CanvasAccess {
  readonly canvas: HTMLCanvasElement
  /** HTML gives way to the editor as it does to the console. Call `update` after a change. */
  editorOpen = false
  readonly #needs: AccessNeeds
  readonly #signal: AbortSignal
  #clearer: HtmlClearer | null = null
  #loadStarted = false
  #enabled = true
  #editing = false

  constructor(canvas: HTMLCanvasElement, needs: AccessNeeds, signal: AbortSignal) {
    this.canvas = canvas
    this.#needs = needs
    this.#signal = signal
    signal.addEventListener('abort', () => this.update())
    // These are added before the listeners that swallow a press on a panel.
    for (const type of ['pointerdown', 'pointerup'] as const)
      listenFirst(type, (event) => this.#clearer?.keepPopovers(event), signal)
  }

  setEnabled(enabled: boolean): void {
    this.#enabled = enabled
    this.update()
  }

  setEditing(editing: boolean): void {
    this.#editing = editing
    // The part in use changes, so the clearer starts over.
    this.#clearer?.run(false)
    this.update()
  }

  /** Call when the console may have opened or closed. */
  update(): void {
    if (this.#clearing && !this.#loadStarted) this.#load().catch(this.#needs.failed)
    this.#clearer?.run(this.#clearing)
  }

  /**
   * An event is meant for the canvas if it targets the canvas or an ancestor. In the part in use any target will do,
   * since what is left there is transparent or lies behind the canvas. A sent event is for the game alone.
   */
  reaches(event: Event, place: Place): boolean {
    if (isSent(event)) return false
    const target = event.composedPath()[0]
    if (target instanceof Element && holds(target, this.canvas)) return true
    if (!this.#clearing || !event.isTrusted) return false
    const [x, y] = canvasPoint(this.canvas, place)
    return this.#inUse().some((box) => contains(box, x, y)) && this.shows(place)
  }

  withHtmlInPlace<T>(look: () => T): T {
    return this.#clearer ? this.#clearer.withHtmlInPlace(look) : look()
  }

  /** False where a picture that is larger than its canvas is cut off. */
  shows({ clientX, clientY }: Place): boolean {
    return contains(this.canvas.getBoundingClientRect(), clientX, clientY)
  }

  get #clearing(): boolean {
    return this.#enabled && (this.#editing || this.editorOpen || this.#needs.consoleOpen()) && !this.#signal.aborted
  }

  #inUse(): readonly Box[] {
    const { width, height } = this.canvas
    return this.#editing ? [{ x: 0, y: 0, width, height }] : this.#needs.paintedBoxes()
  }

  async #load(): Promise<void> {
    this.#loadStarted = true
    const { HtmlClearer } = await import('./html-clearer.ts')
    this.#clearer = new HtmlClearer(this.canvas, () => this.#inUse(), this.#needs.focusHidden)
    this.update()
  }
}
