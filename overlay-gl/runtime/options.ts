import { type Flags, readFlags, readNames } from '../../console/flags.ts'
import { Storage } from '../../engine/base/storage.ts'
import type { PanelSwitches } from '../../console/panel-switches.ts'
import { checkRanges, type PlainOptions } from '../../console/plain-options.ts'
import { quote } from '../../engine/base/text.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import { sharedStore } from '../../engine/draw/shared-draw.ts'
import { realDelay } from '../../engine/time/real-time.ts'
import type { ViewChoice } from '../frame/view-picker.ts'

export interface AttachOptions extends PlainOptions, ViewChoice {
  /** For a game that draws on demand: asks it for a frame. */
  invalidate?: () => void
}

export function checkOptions(options: AttachOptions): void {
  const { camera, scene } = options
  checkRanges(options)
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
