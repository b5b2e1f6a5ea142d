import type { WebGLRenderer } from 'three'
import { receiveSharedVerbs } from '../console/shared-verbs.ts'
import { DrawStore } from '../engine/draw/draw-store.ts'
import { sharedStore } from '../engine/draw/shared-draw.ts'
import { addBuiltIns } from './built-ins.ts'
import { addConsoleBuiltIns } from './console-built-ins.ts'
import { createHud } from './create-hud.ts'
import type { AttachOptions, Hud } from './hud.ts'
import { addInspector } from './inspector/add-inspector.ts'
import { checkSetUp, flagsFor, overlaysOption, switchOverlays } from './options.ts'
import { Overlay } from './overlay.ts'

/** @internal */
export interface Attached {
  readonly hud: Hud
  readonly overlay: Overlay
}

const attached = new Map<WebGLRenderer, Attached>()
const listeners = new Set<() => void>()

/** @internal */
export function onAttachOrDispose(listener: () => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

/** @internal */
export const firstAttached = (): Attached | undefined => attached.values().next().value

/** @internal The overlay on a renderer, with its inner parts, for the React binding. */
export function attachedTo(renderer: WebGLRenderer): Attached | undefined {
  return attached.get(renderer)
}

/**
 * Puts the overlay on a renderer. It paints after each frame by itself. A renderer has one overlay, so a second call
 * returns the first.
 */
export function attach(renderer: WebGLRenderer, options: AttachOptions = {}): Hud {
  const known = attached.get(renderer)
  if (known) return known.hud
  checkSetUp(renderer, options)
  const flags = flagsFor(options)
  const overlays = overlaysOption(options)
  const store = sharedStore.active ? new DrawStore() : sharedStore
  const overlay = new Overlay(renderer, options, flags, store)
  const hud = createHud(overlay, options.manual ?? false, () => {
    stopSharing()
    removeInspector?.()
    attached.delete(renderer)
    if (window.wirehud === hud) delete window.wirehud
    for (const listener of listeners) listener()
  })
  store.activate()
  attached.set(renderer, { hud, overlay })
  addBuiltIns(hud, overlay)
  addConsoleBuiltIns(hud, overlay)
  const removeInspector = store === sharedStore ? addInspector(hud, overlay, flags) : null
  const stopSharing = receiveSharedVerbs(overlay.prompt.verbs)
  // The game's option, then what was left open before the reload, and the link has the last word.
  switchOverlays(overlay.switches, overlays)
  overlay.panels.restore()
  switchOverlays(overlay.switches, flags.overlays)
  if (store === sharedStore) window.wirehud = hud
  for (const listener of listeners) listener()
  return hud
}
