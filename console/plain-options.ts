import { quote } from '../engine/base/text.ts'
import { MAX_TICK_RATE } from '../engine/time/game-clock.ts'

/** The options of `attach` that can be written as JSON, which the Vite plugin takes too. */
export interface PlainOptions {
  /** Overlays to switch at the start, as in `?overlays`: `['gpu', '-stats']`. The URL has the last word. */
  overlays?: string | readonly string[]
  /** Paints only when the game calls `hud.render()`. */
  manual?: boolean
  /** What opens the console: values of `KeyboardEvent.code` or `.key`, or false for no key. */
  toggleKey?: string | readonly string[] | false
  /** How many fingers open the console with a tap, or false. The default is 3, or false if `toggleKey` is. */
  toggleTouch?: number | false
  /** False keeps nothing over a reload. A name keeps this game's settings apart from others on the same origin. */
  storage?: boolean | string
  /** False ignores the page's URL, and a string is read in its place. */
  flags?: boolean | string
  /** False leaves names such as `?step` and `?map` to the game, and reads only `?hud.step` and the like. */
  bareFlags?: boolean
  /** The size of panels and text, from 0.5 to 4. */
  scale?: number
  /** Ticks a second, up to 1,000. The default is 60. */
  tickRate?: number
  /** False leaves the page's `console` unwrapped, so that the browser shows each line's true origin. */
  log?: boolean
  /**
   * Whether `pause`, `step` and `speed` act on the page's frames, timers and clocks. By default they do where nothing
   * else holds the game. True takes the page's time from the start, and false never does.
   */
  pageTime?: boolean
}

export function checkRanges({ scale = 1, tickRate = 60, toggleTouch = 3 }: PlainOptions): void {
  if (!(scale >= 0.5 && scale <= 4)) throw new RangeError(`scale takes a number from 0.5 to 4, got ${quote(scale)}`)
  if (!(tickRate > 0 && tickRate <= MAX_TICK_RATE)) {
    throw new RangeError(`tickRate takes ticks a second, up to ${MAX_TICK_RATE}, got ${quote(tickRate)}`)
  }
  if (toggleTouch !== false && ![2, 3, 4, 5].includes(toggleTouch))
    throw new RangeError(`toggleTouch takes 2 to 5 fingers, or false, got ${quote(toggleTouch)}`)
}
