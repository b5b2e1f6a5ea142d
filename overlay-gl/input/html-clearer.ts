import { real, realNow } from '../../engine/time/real-time.ts'
import type { Box } from '../ui/hit-map.ts'
import { coveringLayers } from './covering-html.ts'
import { holds } from './holds.ts'

const LEAST_INTERVAL_MS = 50
/** The wait after a look is this many times as long as the look, so a large page is looked at less often. */
const REST = 20
/** A clip hides a whole subtree from the eye and the pointer, and changes no layout, scroll position or focus. */
const HIDDEN = { clipPath: ['inset(50%)', 'inset(50%)'], opacity: [0, 0] }
/** `:is` forgives a browser that has no popovers. */
const POPOVER_OPEN = ':is(:popover-open)'

interface Veil {
  readonly element: Element
  readonly pseudo: string
  readonly animation: Animation
}

function focusedElement(): Element | null {
  let focused = document.activeElement
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement
  return focused
}

/**
 * Hides the HTML that covers the part of a canvas in use. It does so with animations, which override a style without
 * writing to it. So there is nothing to put back, whatever the game changes meanwhile.
 */
export class HtmlClearer {
  readonly #canvas: HTMLCanvasElement
  readonly #inUse: () => readonly Box[]
  readonly #focusHidden: () => void
  #veils: Veil[] = []
  #popovers: HTMLElement[] = []
  #running = false
  #timer: unknown
  #lastLookMs = 0

  constructor(canvas: HTMLCanvasElement, inUse: () => readonly Box[], focusHidden: () => void) {
    this.#canvas = canvas
    this.#inUse = inUse
    this.#focusHidden = focusHidden
  }

  run(running: boolean): void {
    if (running === this.#running) return
    this.#running = running
    this.#lastLookMs = 0
    real.clearTimeout(this.#timer as never)
    if (running) this.#look()
    else this.#keep([])
  }

  /** Runs `look` while the HTML is back. Nothing is painted meanwhile. */
  withHtmlInPlace<T>(look: () => T): T {
    const effects = this.#veils.map(({ animation }) => animation.effect as KeyframeEffect)
    for (const effect of effects) effect.setKeyframes(null)
    const found = look()
    for (const effect of effects) effect.setKeyframes(HIDDEN)
    return found
  }

  /** A press outside a popover closes it, which cannot be cancelled. One that has given way is opened again. */
  keepPopovers({ type }: Event): void {
    if (type === 'pointerdown') {
      const hidden = this.#veils.map(({ element }) => element as HTMLElement)
      this.#popovers = hidden.filter((element) => element.matches(POPOVER_OPEN))
      return
    }
    for (const popover of this.#popovers.splice(0)) {
      real.setTimeout(() => {
        if (popover.isConnected && popover.popover) popover.togglePopover(true)
      }, 0)
    }
  }

  /** No event tells of all that can move HTML over the canvas, such as a style sheet or a transition, so it polls. */
  readonly #look = (): void => {
    const startMs = realNow()
    const veils = coveringLayers(this.#canvas, this.#inUse()).map(({ element, pseudo }) => this.#veil(element, pseudo))
    this.#keep(veils)
    // One slow look, such as the first, does not mean that the page is large.
    const lookMs = realNow() - startMs
    this.#timer = real.setTimeout(this.#look, Math.max(LEAST_INTERVAL_MS, REST * Math.min(lookMs, this.#lastLookMs)))
    this.#lastLookMs = lookMs
    const focused = focusedElement()
    if (veils.some(({ element, pseudo }) => !pseudo && holds(element, focused))) this.#focusHidden()
  }

  #veil(element: Element, pseudo: string): Veil {
    const known = this.#veils.find((veil) => veil.element === element && veil.pseudo === pseudo)
    if (known && known.animation.playState !== 'idle') return known
    const animation = element.animate(HIDDEN, { fill: 'forwards', pseudoElement: pseudo || null })
    animation.persist()
    return { element, pseudo, animation }
  }

  #keep(veils: Veil[]): void {
    const kept = new Set(veils)
    for (const veil of this.#veils) if (!kept.has(veil)) veil.animation.cancel()
    this.#veils = veils
  }
}
