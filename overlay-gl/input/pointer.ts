import { pictureBox } from '../../engine/base/picture-box.ts'
import type { Interaction } from '../ui/interaction.ts'
import type { CanvasAccess } from './canvas-access.ts'
import { canvasPoint, type Place } from './canvas-point.ts'
import { isSent, listenFirst, realPointerLock } from './event-origin.ts'

/** What a browser sends after the pointer events of the same press. */
const FOLLOWERS = ['mousedown', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'] as const
const TOUCHES = ['touchstart', 'touchmove', 'touchend', 'touchcancel'] as const
const WHEEL_LINE_PX = 16

/**
 * Hit-tests each pointer press against the last paint. If a press begins on the overlay, none of its events reach the
 * game. It listens on the window in the capture phase, so it runs before listeners on the canvas and its ancestors.
 */
export class Pointer {
  readonly #access: CanvasAccess
  readonly #interaction: Interaction
  /**
   * The pointers that are down on the overlay. The first one controls it, and the rest are only hidden from the game.
   */
  readonly #ours = new Set<number>()
  readonly #ourTouches = new Set<number>()
  #activePointer = -1
  #lastPressWasOurs = false

  constructor(access: CanvasAccess, interaction: Interaction, signal: AbortSignal) {
    this.#access = access
    this.#interaction = interaction
    listenFirst('pointerdown', (event) => this.#down(event), signal)
    listenFirst('pointermove', (event) => this.#move(event), signal)
    listenFirst('pointerup', (event) => this.#up(event), signal)
    listenFirst('pointercancel', (event) => this.#up(event), signal)
    listenFirst(
      'mousemove',
      (event) => {
        if (this.#ours.size > 0) event.stopImmediatePropagation()
      },
      signal,
    )
    listenFirst('wheel', (event) => this.#wheel(event), signal)
    for (const type of FOLLOWERS) listenFirst(type, (event) => this.#follow(event), signal)
    for (const type of TOUCHES) listenFirst(type, (event) => this.#touch(event), signal)
    access.canvas.addEventListener(
      'pointerleave',
      (event) => {
        if (this.#activePointer < 0 && !isSent(event)) interaction.move(NaN, NaN)
      },
      { signal },
    )
  }

  /** False where an element of the page lies over the canvas, and while the game has the pointer locked. */
  #reaches(event: Event, place: Place): boolean {
    return (
      this.#interaction.hasTargets &&
      !realPointerLock() &&
      this.#access.reaches(event, place) &&
      this.#access.shows(place)
    )
  }

  #onCanvas(place: Place): [number, number] {
    return canvasPoint(this.#access.canvas, place)
  }

  #covered(event: Event, place: Place): boolean {
    return this.#reaches(event, place) && this.#interaction.covers(...this.#onCanvas(place))
  }

  #down(event: PointerEvent): void {
    const ours = this.#covered(event, event)
    this.#lastPressWasOurs = ours
    if (!ours) {
      // Its last release may have been lost, to a context menu or a switch of windows.
      if (this.#ours.delete(event.pointerId)) this.#interaction.cancel()
      if (this.#activePointer === event.pointerId) this.#activePointer = -1
      if (this.#activePointer < 0) this.#interaction.move(NaN, NaN)
      this.#interaction.focus.release(true)
      return
    }
    event.stopImmediatePropagation()
    this.#ours.add(event.pointerId)
    if (event.button !== 0 || (this.#activePointer >= 0 && this.#activePointer !== event.pointerId)) return
    this.#activePointer = event.pointerId
    const modified = event.ctrlKey || event.metaKey || event.altKey
    this.#interaction.down(...this.#onCanvas(event), event.pointerType === 'touch', modified)
  }

  #move(event: PointerEvent): void {
    const ours = this.#ours.has(event.pointerId)
    if (ours && event.buttons === 0) {
      this.#up(event)
      return
    }
    if (ours) event.stopImmediatePropagation()
    if (event.pointerId === this.#activePointer) this.#interaction.move(...this.#onCanvas(event))
    else if (this.#activePointer < 0) {
      // A drag that the game has begun stays the game's, also across a panel.
      const hovers = event.buttons === 0 && this.#reaches(event, event)
      if (hovers) this.#interaction.move(...this.#onCanvas(event))
      else this.#interaction.move(NaN, NaN)
    }
  }

  #up(event: PointerEvent): void {
    this.#lastPressWasOurs = this.#ours.delete(event.pointerId)
    if (!this.#lastPressWasOurs) return
    event.stopImmediatePropagation()
    if (event.pointerId !== this.#activePointer) return
    this.#activePointer = -1
    if (event.type === 'pointerup') this.#interaction.up(...this.#onCanvas(event))
    else this.#interaction.cancel()
  }

  /**
   * Swallows the mouse events that follow a press on the overlay. A click from a key or a script is not one of them.
   */
  #follow(event: MouseEvent): void {
    if (this.#lastPressWasOurs && event.isTrusted && (event.detail > 0 || this.#covered(event, event))) swallow(event)
  }

  #touch(event: TouchEvent): void {
    const touches = [...event.changedTouches]
    if (event.type === 'touchstart')
      for (const touch of touches) if (this.#covered(event, touch)) this.#ourTouches.add(touch.identifier)
    if (touches.every(({ identifier }) => this.#ourTouches.has(identifier))) swallow(event)
    if (event.type === 'touchend' || event.type === 'touchcancel')
      for (const { identifier } of touches) this.#ourTouches.delete(identifier)
  }

  #wheel(event: WheelEvent): void {
    if (!this.#covered(event, event)) return
    swallow(event)
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX)
    const { canvas } = this.#access
    this.#interaction.wheel(...this.#onCanvas(event), (pixels * canvas.height) / pictureBox(canvas).height)
  }
}

/** Hides an event from the game and cancels its default, which would move the focus, scroll the page or open a menu. */
function swallow(event: Event): void {
  event.stopImmediatePropagation()
  if (event.cancelable) event.preventDefault()
}
