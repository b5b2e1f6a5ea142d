import { forwardKeyUp, listenFirst } from '../../input/event-origin.ts'
import { isEditable } from '../../input/keyboard.ts'

interface KeyEvents {
  pressed(): void
  /** Escape was pressed. */
  leave(): void
}

/**
 * Takes the keyboard from the game during a flight. It listens after the console, so it never hears what is typed there.
 * Between flights it only notes which keys the game has seen go down.
 */
export class FlightKeys {
  /** The codes of the keys that are down for the flight. */
  readonly down = new Set<string>()
  readonly #events: KeyEvents
  /** The press of each key that the game takes to be down. */
  readonly #ofGame = new Map<string, { event: KeyboardEvent; target: EventTarget }>()
  /** Keys whose release the game must not get. */
  readonly #taken = new Set<string>()
  #flying = false

  constructor(events: KeyEvents, signal: AbortSignal) {
    this.#events = events
    listenFirst('keydown', (event) => this.#keyDown(event), signal)
    listenFirst('keyup', (event) => this.#keyUp(event), signal)
    listenFirst('keypress', (event) => this.#keyPress(event), signal)
    listenFirst('blur', (event) => this.#forget(event), signal)
  }

  setFlying(flying: boolean): void {
    this.#flying = flying
    this.down.clear()
    if (flying) for (const code of this.#ofGame.keys()) this.#releaseToGame(code)
  }

  #releaseToGame(code: string): void {
    const { event, target } = this.#ofGame.get(code)!
    const inPage = (target as Node).isConnected === false ? document.body : target
    forwardKeyUp(inPage, event)
    this.#ofGame.delete(code)
    this.#taken.add(code)
  }

  #keyDown(event: KeyboardEvent): void {
    const { code, repeat } = event
    const [target] = event.composedPath()
    if (isEditable(target)) return
    if (!repeat) this.#taken.delete(code)
    if (!this.#taken.has(code) && (repeat || !this.#flying)) this.#ofGame.set(code, { event, target })
    if (!this.#flying) {
      if (this.#taken.has(code)) event.stopImmediatePropagation()
      return
    }
    // This repeat is of a key that went down before this code loaded.
    if (this.#ofGame.has(code)) this.#releaseToGame(code)
    event.stopImmediatePropagation()
    this.#taken.add(code)
    // The browser keeps its shortcuts. A Mac reports no release of a key that went down with Meta.
    if (event.ctrlKey || event.metaKey || event.altKey) return
    if (/^(Key|Arrow|Space)/.test(code)) event.preventDefault()
    if (code === 'Escape') return this.#events.leave()
    this.down.add(code)
    this.#events.pressed()
  }

  #keyUp(event: KeyboardEvent): void {
    this.down.delete(event.code)
    this.#ofGame.delete(event.code)
    if (this.#taken.delete(event.code)) event.stopImmediatePropagation()
  }

  #keyPress(event: KeyboardEvent): void {
    if (this.#taken.has(event.code) && !isEditable(event.composedPath()[0])) event.stopImmediatePropagation()
  }

  #forget({ target }: FocusEvent): void {
    if (target !== window) return
    this.down.clear()
    this.#ofGame.clear()
  }
}
