import type { CanvasAccess } from './canvas-access.ts'
import { listenFirst } from './event-origin.ts'

const MAX_TAP_MS = 600
const MAX_TRAVEL_PX = 24

/** Calls `tapped` when exactly this many fingers touch the canvas together and lift without moving. */
export function watchTaps(access: CanvasAccess, fingers: number, tapped: () => void, signal: AbortSignal): void {
  const starts = new Map<number, Touch>()
  let startMs = 0
  let spoiled = false
  const listen = (
    type: 'touchstart' | 'touchmove' | 'touchend' | 'touchcancel',
    handle: (event: TouchEvent) => void,
  ): void => listenFirst(type, handle, signal, true)

  listen('touchstart', (event) => {
    if (event.touches.length === event.changedTouches.length) {
      starts.clear()
      startMs = event.timeStamp
      spoiled = false
    }
    spoiled ||= !access.reaches(event, event.changedTouches[0])
    for (const touch of event.touches) if (!starts.has(touch.identifier)) starts.set(touch.identifier, touch)
  })
  listen('touchmove', (event) => {
    for (const { identifier, clientX, clientY } of event.changedTouches) {
      const start = starts.get(identifier)
      spoiled ||= !start || Math.hypot(clientX - start.clientX, clientY - start.clientY) > MAX_TRAVEL_PX
    }
  })
  listen('touchcancel', () => {
    spoiled = true
  })
  // A phone shows its keyboard only for a focus inside this event.
  listen('touchend', (event) => {
    if (event.touches.length > 0) return
    if (!spoiled && starts.size === fingers && event.timeStamp - startMs < MAX_TAP_MS) tapped()
    starts.clear()
  })
}
