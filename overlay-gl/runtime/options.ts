import type { WebGLRenderer } from 'three'
import { type Flags, readFlags, readNames } from '../../console/flags.ts'
import { Storage } from '../../engine/base/storage.ts'
import type { PanelSwitches } from '../../console/panel-switches.ts'
import { quote } from '../../engine/base/text.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import { sharedStore } from '../../engine/draw/shared-draw.ts'
import { MAX_TICK_RATE } from '../../engine/time/game-clock.ts'
import type { AttachOptions } from '../hud.ts'

export function checkSetUp(renderer: WebGLRenderer, options: AttachOptions): void {
  const { scale = 1, tickRate = 60, toggleTouch = 3, camera, scene } = options
  if (typeof renderer?.getContext !== 'function' || !renderer.state) {
    throw new TypeError(`attach takes a three.js WebGLRenderer, got ${quote(renderer)}`)
  }
  if (!('toDataURL' in renderer.domElement))
    throw new TypeError('wirehud needs a canvas element of the page, and this renderer has an OffscreenCanvas')
  if (!('texStorage2D' in renderer.getContext()))
    throw new TypeError('wirehud needs WebGL 2, and this renderer has WebGL 1')
  if (!(scale >= 0.5 && scale <= 4)) throw new RangeError(`scale takes a number from 0.5 to 4, got ${quote(scale)}`)
  if (!(tickRate > 0 && tickRate <= MAX_TICK_RATE)) {
    throw new RangeError(`tickRate takes ticks a second, up to ${MAX_TICK_RATE}, got ${quote(tickRate)}`)
  }
  if (toggleTouch !== false && ![2, 3, 4, 5].includes(toggleTouch))
    throw new RangeError(`toggleTouch takes 2 to 5 fingers, or false, got ${quote(toggleTouch)}`)
  if (camera && !camera.isCamera) throw new TypeError(`camera takes a three.js camera, got ${quote(camera)}`)
  if (scene && !scene.isObject3D) throw new TypeError(`scene takes a three.js scene, got ${quote(scene)}`)
}

export function flagsFor({ flags = true }: AttachOptions): Flags {
  return readFlags(typeof flags === 'string' ? flags : flags ? location.href : '')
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
  return new Storage(storage === false || flags.golden ? null : () => localStorage, prefix, warn)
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
