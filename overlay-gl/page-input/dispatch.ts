import { SENT } from '../input/event-origin.ts'
import { setFields } from './override.ts'

/** Gives an event the page's time, which repeats in a replay. */
export function stamp(event: Event): void {
  setFields(event, { timeStamp: performance.now() })
}

/** Dispatches an event past the overlay's listeners. Returns false if the game cancelled it. */
export function dispatch(target: EventTarget, event: Event): boolean {
  stamp(event)
  return target.dispatchEvent(Object.assign(event, { [SENT]: true }))
}
