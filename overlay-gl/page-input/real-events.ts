import type { InputRecord } from '../../console/replay/tape.ts'
import { gameFocus } from './focus.ts'
import { hasOwnValue, valueRecord } from './form-events.ts'
import { keyRecord } from './key-events.ts'
import { bringsMouseMove, pointerRecord } from './pointer-events.ts'
import { type Group, lean } from './records.ts'
import { belongsToOverlay, pathOf } from './target-path.ts'
import { touchRecord } from './touch-events.ts'

/** Whether a trusted event is input at all. The game's own calls also cause trusted events. */
export function isInput(event: Event, group: Group, target: EventTarget): boolean {
  if (group === 'window') return event.type === 'visibilitychange' || target === window
  if (event.type === 'input' || event.type === 'change') return hasOwnValue(target) && !belongsToOverlay(target)
  return group !== 'form'
}

function mayAct(event: Event): boolean {
  if (event instanceof KeyboardEvent) return event.type !== 'keyup' && (event.key === 'Tab' || event.key === 'Enter')
  return event.type === 'pointerdown' || event.type === 'mousedown'
}

/** Turns real events into records. It leaves out an event that sending the record before it brings about. */
export class RealEvents {
  #last: Event | null = null
  #lastTarget: EventTarget | null = null
  #mouseMoveDue = false
  /** The latest event, if the browser may answer it by moving the focus or submitting a form. */
  #cause: Event | null = null

  read(event: Event, group: Group, target: EventTarget): InputRecord | null {
    const follows = this.#followsFromLast(event, target)
    this.#last = event
    this.#lastTarget = target
    this.#mouseMoveDue = bringsMouseMove(event as PointerEvent)
    if (group !== 'form') this.#cause = mayAct(event) ? event : null
    if (follows) return null
    if (group === 'window') return lean(event.type, { hidden: event.type === 'visibilitychange' && document.hidden })
    const path = pathOf(belongsToOverlay(target) ? gameFocus() : target)
    if (group === 'key') return keyRecord(event as KeyboardEvent, path)
    if (group === 'pointer') return pointerRecord(event as MouseEvent, path)
    if (group === 'touch') return touchRecord(event as TouchEvent, path)
    return hasOwnValue(target) ? valueRecord(event, target, path) : null
  }

  /** A sent event has no default action, so it takes a record where one moves the focus or Enter submits a form. */
  readAction(event: Event, target: EventTarget): InputRecord | null {
    const cause = this.#cause
    // While that event is being dispatched, it is the game that acts.
    if (!cause || cause.eventPhase !== Event.NONE || cause.defaultPrevented) return null
    // Where something gains the focus, its own event follows.
    if (event.type === 'focusout' && (event as FocusEvent).relatedTarget) return null
    const { key } = cause as KeyboardEvent
    const moves = (event.type === 'focusin' || event.type === 'focusout') && key !== 'Enter'
    if (!moves && !(event.type === 'submit' && key === 'Enter')) return null
    this.#cause = null
    const to = event.type === 'focusout' ? document.body : target
    return belongsToOverlay(to) ? null : lean(moves ? 'focusin' : 'submit', { target: pathOf(to) }, { target: 'body' })
  }

  #followsFromLast(event: Event, target: EventTarget): boolean {
    if (event.type === 'mousemove') return this.#mouseMoveDue
    if (event.type !== 'click' || this.#last?.type !== 'click' || this.#lastTarget === target) return false
    // A label passes its click on to its control.
    return this.#lastTarget instanceof Element && this.#lastTarget.closest('label')?.control === target
  }
}
