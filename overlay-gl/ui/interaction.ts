import { Focus, type FocusEvents } from './focus.ts'
import { contains, type Grip, type Target } from './hit-map.ts'
import type { Surface } from './surface.ts'
import { Widget } from './widget.ts'

/** A press that moves this many CSS pixels is no longer a click. */
const SLOP = { mouse: 3, touch: 8 }

const any = (): boolean => true
const takesPresses = (target: Target): unknown => 'click' in target || 'drag' in target

export interface InteractionEvents extends FocusEvents {
  /** Something that is painted has changed. */
  changed(): void
}

/** What the pointer and the keyboard are doing to the painted parts. It knows nothing of the DOM. */
export class Interaction {
  /** Where the pointer is, in device pixels. NaN while it is elsewhere. */
  x = NaN
  y = NaN
  /** What a press would go to, and where in its box the pointer is. */
  hovered: Target | null = null
  readonly within = { x: 0, y: 0 }
  readonly focus: Focus
  readonly events: InteractionEvents

  readonly #surface: Surface
  #grip: Grip | null = null
  #held: Target | null = null
  #phase: 'pressed' | 'dragging' | 'scrolling' = 'pressed'

  constructor(surface: Surface, events: InteractionEvents) {
    this.#surface = surface
    this.events = events
    this.focus = new Focus(events)
  }

  get wantsPointer(): boolean {
    return this.#grip !== null || this.covers(this.x, this.y)
  }

  get dragging(): boolean {
    return this.#grip !== null && this.#phase === 'dragging'
  }

  get hasTargets(): boolean {
    return this.#surface.hits.count > 0
  }

  get tip(): string {
    const resting = this.#grip === null || (this.#grip.touch && this.#phase === 'pressed')
    return (resting && this.#surface.hits.find(this.x, this.y, (target) => target.tip)?.target.tip) || ''
  }

  covers(x: number, y: number): boolean {
    return this.#surface.hits.find(x, y, any) !== undefined
  }

  /** Whether to highlight a target: it is being pressed, or the pointer hovers over it. */
  lit(target: Target): boolean {
    return (this.#grip ? this.#phase !== 'scrolling' && this.#held : this.hovered) === target
  }

  /** Call before each paint, since a panel can move under a pointer that rests. */
  settle(): void {
    if (Number.isNaN(this.x)) {
      this.hovered = null
      return
    }
    const region = this.#surface.hits.find(this.x, this.y, takesPresses)
    this.hovered = region?.target ?? null
    this.within.x = this.x - (region?.x ?? 0)
    this.within.y = this.y - (region?.y ?? 0)
  }

  down(x: number, y: number, touch: boolean, modified = false): void {
    const region = this.#surface.hits.find(x, y, takesPresses)
    const stays = region && (region.target.keepsFocus || region.target === this.focus.editing?.line)
    if (!stays) this.focus.release(true)
    this.#point(x, y)
    this.#held = region?.target ?? null
    this.#phase = 'pressed'
    const box = region ? { ...region } : { x, y, width: 0, height: 0 }
    this.#grip = { box, startX: x, startY: y, x, y, touch, modified }
  }

  move(x: number, y: number): void {
    this.#point(x, y)
    const grip = this.#grip
    if (!grip) return
    const lastY = grip.y
    grip.x = x
    grip.y = y
    if (this.#phase === 'pressed') this.#phase = this.#intent(grip)
    if (this.#phase === 'dragging') this.#held?.drag?.(grip)
    else if (this.#phase === 'scrolling') this.wheel(grip.startX, grip.startY, lastY - y)
  }

  up(x: number, y: number): void {
    const grip = this.#grip
    if (!grip) return
    this.move(x, y)
    this.#grip = null
    if (this.#phase === 'dragging') this.#held?.drop?.(grip)
    else if (this.#phase === 'pressed' && contains(grip.box, x, y)) this.#click(grip)
    if (grip.touch) this.#point(NaN, NaN)
  }

  cancel(): void {
    if (this.dragging) this.#held?.drop?.(null)
    this.#point(NaN, NaN)
    this.#grip = null
  }

  wheel(x: number, y: number, pixels: number): void {
    if (this.#surface.hits.find(x, y, (target) => target.scroll?.(pixels))) this.events.changed()
  }

  /** Drops what was typed, clicked or dragged in a widget that has come to stand for something else. */
  forget(widget: Widget): void {
    if (this.#held === widget) this.#held = null
    this.focus.forget(widget)
  }

  #click(grip: Grip): void {
    const held = this.#held
    held?.click?.(grip)
    if (held instanceof Widget) this.focus.clicked(held)
  }

  #intent({ x, y, startX, startY, touch }: Grip): 'pressed' | 'dragging' | 'scrolling' {
    const across = Math.abs(x - startX)
    const down = Math.abs(y - startY)
    if (Math.max(across, down) < this.#surface.metrics.px(touch ? SLOP.touch : SLOP.mouse)) return 'pressed'
    const drags = this.#held?.drags
    if (drags === 'always' || (drags && !touch) || (drags === 'sideways' && across >= down)) return 'dragging'
    return touch ? 'scrolling' : 'pressed'
  }

  #point(x: number, y: number): void {
    const wanted = this.wantsPointer
    this.x = x
    this.y = y
    if (wanted || this.wantsPointer) this.events.changed()
  }
}
