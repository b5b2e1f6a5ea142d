// Marks on events that every copy of wirehud in the page can read.

/** Set on an event of a script or a replay. It is for the game, and the overlay leaves it alone. */
export const SENT: unique symbol = /* @__PURE__ */ Symbol.for('wirehud.sentEvent')
/** Set on an event that the overlay hands to the game in place of a real one. */
export const FORWARDED: unique symbol = /* @__PURE__ */ Symbol.for('wirehud.forwardedEvent')

export const isSent = (event: Event | undefined): boolean => event !== undefined && SENT in event

/** Listens on the window in the capture phase, and so ahead of the game. It does not hear sent events. */
export function listenFirst<Type extends keyof WindowEventMap>(
  type: Type,
  handle: (event: WindowEventMap[Type]) => void,
  signal: AbortSignal,
  passive = false,
): void {
  const listener = (event: WindowEventMap[Type]): void => {
    if (!isSent(event)) handle(event)
  }
  window.addEventListener(type, listener, { capture: true, passive, signal })
}

/** Tells the game that the key of this event is up. */
export function forwardKeyUp(target: EventTarget, event: KeyboardEvent): void {
  target.dispatchEvent(Object.assign(new KeyboardEvent('keyup', event), { [FORWARDED]: true }))
}

/** Once the page can have a virtual pointer lock, the function that reads the real one. */
export const REAL_LOCK: unique symbol = /* @__PURE__ */ Symbol.for('wirehud.realLock')

/** The element that holds the person's pointer. `document.pointerLockElement` may show a virtual lock. */
export function realPointerLock(): Element | null {
  const read = (globalThis as { [REAL_LOCK]?: () => Element | null })[REAL_LOCK]
  return read ? read() : document.pointerLockElement
}
