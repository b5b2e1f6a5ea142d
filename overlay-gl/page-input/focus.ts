import { PREVIOUS_FOCUS, type WithPreviousFocus } from '../input/modal-host.ts'
import { focusWithin } from './shadow-roots.ts'
import { belongsToOverlay } from './target-path.ts'

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, iframe, [tabindex], [contenteditable]'

const activeElement = (): Element => focusWithin(document.activeElement ?? document.documentElement)

/** The element and its ancestors, innermost first, across shadow roots and slots. */
export function ancestry(element: Element | null): Element[] {
  if (!element) return []
  const parent = element.assignedSlot ?? element.parentNode
  if (parent instanceof ShadowRoot) return [element, ...ancestry(parent.host)]
  return [element, ...ancestry(parent instanceof Element ? parent : null)]
}

/** Where the game's keys go. While the console has the focus, that is where the focus will return to. */
export function gameFocus(): Element {
  const active = activeElement()
  if (!belongsToOverlay(active)) return active
  const previous = (active as WithPreviousFocus)[PREVIOUS_FOCUS]
  return previous?.isConnected ? previous : document.body
}

/** Moves the game's focus, and never takes the focus from the console. */
export function moveFocus(target: EventTarget): void {
  const active = activeElement()
  const element = target instanceof Element && target !== document.body ? (target as HTMLElement) : null
  if (belongsToOverlay(active)) Object.assign(active, { [PREVIOUS_FOCUS]: element })
  else if (element) element.focus?.({ preventScroll: true })
  else (active as HTMLElement).blur?.()
}

/** What gets the focus after a `mousedown` on an element. */
export const focusableAround = (target: Element): Element =>
  ancestry(target).find((element) => element.matches(FOCUSABLE) && !element.matches(':disabled')) ?? document.body
