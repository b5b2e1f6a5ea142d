import { canvasPoint } from '../../input/canvas-point.ts'
import { listenFirst } from '../../input/event-origin.ts'
import { contains } from '../../ui/hit-map.ts'
import type { DrawsNeeds } from './needs.ts'

/** Takes the next click on the picture from the game, and gives its device pixel from the top left. */
export class PixelClick {
  readonly #needs: DrawsNeeds
  readonly #clicked: (x: number, y: number) => void
  #listening: AbortController | null = null
  #armed = false

  constructor(needs: DrawsNeeds, clicked: (x: number, y: number) => void) {
    this.#needs = needs
    this.#clicked = clicked
  }

  get armed(): boolean {
    return this.#armed
  }

  arm(): void {
    this.cancel()
    this.#armed = true
    this.#listening = new AbortController()
    const { signal } = this.#listening
    listenFirst('pointerdown', (event) => this.#pressed(event), signal)
    for (const type of ['mousedown', 'pointerup', 'mouseup', 'click'] as const)
      listenFirst(type, (event) => this.#followed(event), signal)
  }

  cancel(): void {
    this.#listening?.abort()
    this.#listening = null
    this.#armed = false
  }

  #pressed(event: PointerEvent): void {
    const { access, pointerOnPanel, panelShown } = this.#needs
    if (!this.#armed || !panelShown()) return this.cancel()
    if (event.button !== 0 || pointerOnPanel() || !access.reaches(event, event)) return
    const { width, height } = access.canvas
    const [x, y] = canvasPoint(access.canvas, event)
    if (!contains({ x: 0, y: 0, width, height }, x, y)) return
    event.stopImmediatePropagation()
    this.#armed = false
    this.#clicked(Math.floor(x), Math.floor(y))
  }

  /** The game must not see the rest of a click whose press it did not get. */
  #followed(event: Event): void {
    if (this.#armed) return
    event.stopImmediatePropagation()
    if (event.type === 'click') this.cancel()
  }
}
