import type { InputRecord } from '../../console/replay/tape.ts'
import { gameFocus } from './focus.ts'
import { hasOwnValue, valueRecord } from './form-events.ts'
import { keyRecord } from './key-events.ts'
import { bringsMouseMove, pointerRecord } from './pointer-events.ts'
import { type Group, lean } from './records.ts'
import { isOverlays, pathOf } from './target-path.ts'
import { touchRecord } from './touch-events.ts'

/** Whether a trusted event is input at all. The game's own calls also cause trusted events. */
export function isInput(event: Event, group: Group, target: EventTarget): boolean {
  if (group === 'window') return event.type === 'visibilitychange' || target === window
  if (event.type === 'input' || event.type === 'change') return hasOwnValue(target) && !isOverlays(target)
  return group !== 'form'
}

/** Turns real events into records. It leaves out an event that sending the record before it brings about. */
export class RealEvents {
  #last: Event | null = null
  #lastTarget: EventTarget | null = null
  #mouseMoveDue = false
  #lastKey: KeyboardEvent | null = null

  read(event: Event, group: Group, target: EventTarget): InputRecord | null {
    const follows = this.#followsFromLast(event, target)
    this.#last = event
    this.#lastTarget = target
    this.#mouseMoveDue = bringsMouseMove(event as PointerEvent)
    this.#lastKey = group === 'key' ? (event as KeyboardEvent) : group === 'form' ? this.#lastKey : null
    if (follows) return null
    if (group === 'window') return lean(event.type, { hidden: event.type === 'visibilitychange' && document.hidden })
    const path = pathOf(isOverlays(target) ? gameFocus() : target)
    if (group === 'key') return keyRecord(event as KeyboardEvent, path)
    if (group === 'pointer') return pointerRecord(event as MouseEvent, path)
    if (group === 'touch') return touchRecord(event as TouchEvent, path)
    return hasOwnValue(target) ? valueRecord(event, target, path) : null
  }

  /** A sent key has no default action, so a record is needed where Tab moves the focus or Enter submits a form. */
  readKeyAction(event: Event, target: EventTarget): InputRecord | null {
    const key = this.#lastKey
    // While the key's event is being dispatched, it is the game that acts.
    if (!key || key.type === 'keyup' || key.eventPhase !== Event.NONE || key.defaultPrevented) return null
    const byKey = event.type === 'focusin' ? key.key === 'Tab' : event.type === 'submit' && key.key === 'Enter'
    if (!byKey || isOverlays(target)) return null
    this.#lastKey = null
    return { type: event.type, target: pathOf(target) }
  }

  #followsFromLast(event: Event, target: EventTarget): boolean {
    if (event.type === 'mousemove') return this.#mouseMoveDue
    if (event.type !== 'click' || this.#last?.type !== 'click' || this.#lastTarget === target) return false
    // A label passes its click on to its control.
    return this.#lastTarget instanceof Element && this.#lastTarget.closest('label')?.control === target
  }
}
