import { onUndo, overrideMethod } from './override.ts'

type Options = boolean | AddEventListenerOptions | undefined

const captures = (options: Options): boolean =>
  typeof options === 'object' ? Boolean(options?.capture) : Boolean(options)

/**
 * Listens on the window after the overlay and before the game, in whichever order they add their listeners.
 *
 * Only listeners on the window in the capture phase can run before this one. The overlay gives each of its own a
 * `signal`. When such a listener is added, this one and those without a signal are moved behind it.
 */
export function listenBetween(types: readonly string[], listener: (event: Event) => void): void {
  const add = window.addEventListener.bind(window)
  const remove = window.removeEventListener.bind(window)
  const behind = new Map<string, Map<EventListenerOrEventListenerObject, Options>>()
  for (const type of types) {
    const options = { capture: true, passive: false }
    behind.set(type, new Map([[listener, options]]))
    add(type, listener, options)
  }
  onUndo(() => {
    for (const type of types) remove(type, listener, true)
    behind.clear()
  })

  overrideMethod(window, 'addEventListener', (original, self, type, added, options) => {
    original()
    const listeners = behind.get(type)
    if (!listeners || !added || !captures(options) || (self ?? window) !== window) return
    const { signal, once } = typeof options === 'object' ? options : ({} as AddEventListenerOptions)
    if (!signal) {
      if (!once && !listeners.has(added)) listeners.set(added, options)
      return
    }
    for (const [moved, itsOptions] of listeners) {
      remove(type, moved, true)
      add(type, moved, itsOptions)
    }
  })
  overrideMethod(window, 'removeEventListener', (original, self, type, removed, options) => {
    original()
    if (captures(options) && (self ?? window) === window) behind.get(type)?.delete(removed)
  })
}
