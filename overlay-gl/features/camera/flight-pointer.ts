import type { CanvasAccess } from '../../input/canvas-access.ts'
import { listenFirst, realPointerLock } from '../../input/event-origin.ts'

/** A press that has moved less than this many CSS pixels is a click, which picks in edit mode. */
const SLOP_PX = 4
const WHEEL_LINE_PX = 16
const HIDDEN = ['mousedown', 'mousemove', 'click', 'dblclick', 'auxclick', 'pointerover', 'mouseover'] as const
/** These would open a menu or scroll the page. */
const CANCELLED = ['contextmenu', 'touchstart', 'touchmove'] as const

interface PointerEvents {
  /** In CSS pixels. */
  dragged(right: number, down: number): void
  wheeled(pixels: number): void
}

/**
 * Takes the pointer over the canvas from the game, until `signal` aborts. It listens after the panels and edit mode, so
 * they still work. The game gets the release of a press that it saw begin.
 */
export function takePointer(access: CanvasAccess, events: PointerEvents, signal: AbortSignal): void {
  const on = <Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => void): void =>
    listenFirst(type, handle, signal)
  const presses = new Set<number>()
  let drag: { last: PointerEvent; begun: boolean } | null = null
  let lastPressWasOurs = false

  /** Hides the event from the game if it is ours. */
  const take = (event: MouseEvent | TouchEvent): boolean => {
    const place = 'changedTouches' in event ? event.changedTouches[0] : event
    const ours = presses.size > 0 || Boolean(realPointerLock()) || (access.reaches(event, place) && access.shows(place))
    if (ours) event.stopImmediatePropagation()
    return ours
  }

  on('pointerdown', (event) => {
    lastPressWasOurs = take(event)
    if (!lastPressWasOurs) return
    presses.add(event.pointerId)
    drag ??= { last: event, begun: false }
  })
  const end = ({ pointerId }: PointerEvent): boolean => {
    if (drag?.last.pointerId === pointerId) drag = null
    return presses.delete(pointerId)
  }
  on('pointermove', (event) => {
    // Its release may have been lost, to a switch of windows.
    if (event.buttons === 0) end(event)
    if (!take(event)) return
    if (realPointerLock()) return events.dragged(event.movementX, event.movementY)
    if (drag?.last.pointerId !== event.pointerId) return
    const [right, down] = [event.clientX - drag.last.clientX, event.clientY - drag.last.clientY]
    if (!drag.begun && Math.hypot(right, down) < SLOP_PX) return
    drag = { last: event, begun: true }
    events.dragged(right, down)
  })
  for (const type of ['pointerup', 'pointercancel'] as const) {
    on(type, (event) => {
      if (end(event)) event.stopImmediatePropagation()
    })
  }
  for (const type of ['mouseup', 'touchend', 'touchcancel'] as const) {
    on(type, (event) => {
      if (lastPressWasOurs) event.stopImmediatePropagation()
    })
  }
  on('wheel', (event) => {
    if (!take(event)) return
    event.preventDefault()
    events.wheeled(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX))
  })
  for (const type of HIDDEN) on(type, take)
  for (const type of CANCELLED) {
    on(type, (event) => {
      if (take(event) && event.cancelable) event.preventDefault()
    })
  }
}
