import { type Flags, readFlags, readNames } from '../../console/flags.ts'
import { Storage } from '../../engine/base/storage.ts'
import type { PanelSwitches } from '../../console/panel-switches.ts'
import { quote } from '../../engine/base/text.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import { sharedStore } from '../../engine/draw/shared-draw.ts'
import { MAX_TICK_RATE } from '../../engine/time/game-clock.ts'
import { realDelay } from '../../engine/time/real-time.ts'
import type { ViewChoice } from '../frame/view-picker.ts'

export interface AttachOptions extends ViewChoice {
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
  /** For a game that draws on demand: asks it for a frame. */
  invalidate?: () => void
}

export function checkOptions(options: AttachOptions): void {
  const { scale = 1, tickRate = 60, toggleTouch = 3, camera, scene } = options
  if (!(scale >= 0.5 && scale <= 4)) throw new RangeError(`scale takes a number from 0.5 to 4, got ${quote(scale)}`)
  if (!(tickRate > 0 && tickRate <= MAX_TICK_RATE)) {
    throw new RangeError(`tickRate takes ticks a second, up to ${MAX_TICK_RATE}, got ${quote(tickRate)}`)
  }
  if (toggleTouch !== false && ![2, 3, 4, 5].includes(toggleTouch))
    throw new RangeError(`toggleTouch takes 2 to 5 fingers, or false, got ${quote(toggleTouch)}`)
  if (camera && !camera.isCamera) throw new TypeError(`camera takes a three.js camera, got ${quote(camera)}`)
  if (scene && !scene.isObject3D) throw new TypeError(`scene takes a three.js scene, got ${quote(scene)}`)
}

export function flagsFor({ flags = true, bareFlags = true }: AttachOptions): Flags {
  if (typeof flags === 'string') return readFlags(flags, bareFlags)
  return readFlags(flags ? location.href : '', bareFlags)
}

/** A second overlay on a page would share the first one's keys, so it stores nothing unless it is given a name. */
export function storageFor(
  options: AttachOptions,
  flags: Flags,
  store: DrawStore,
  warn: (text: string) => void,
): Storage {
  const { storage = store === sharedStore } = options
  const prefix = typeof storage === 'string' ? `wirehud.${storage}` : 'wirehud'
  return new Storage(storage === false || flags.golden ? null : () => localStorage, prefix, warn, realDelay)
}

export const overlaysOption = ({ overlays = [] }: AttachOptions): Flags['overlays'] =>
  readNames([overlays].flat().join())

/** Alone, `none` hides everything; with names, everything else. */
export function switchOverlays(switches: PanelSwitches, list: Flags['overlays']): void {
  const names = list.filter(({ name }) => name !== 'none')
  if (names.some(({ on }) => on)) switches.enabled = true
  if (names.length < list.length) {
    if (names.some(({ on }) => on)) switches.switchAllOff()
    else switches.enabled = false
  }
  for (const { name, on } of names) switches.set(name, on)
}
