import type { WebGLRenderer } from 'three'
import { receiveSharedVerbs } from '../console/shared-verbs.ts'
import { offerLink } from '../engine/devtools/rendezvous.ts'
import { DrawStore } from '../engine/draw/draw-store.ts'
import { sharedStore } from '../engine/draw/shared-draw.ts'
import { addBuiltIns } from './runtime/built-ins.ts'
import { announce, onRival, Rank } from './runtime/rivals.ts'
import { createHud } from './create-hud.ts'
import type { AttachOptions, Hud } from './hud.ts'
import { attach as attachOff } from './off/index.ts'
import { checkSetUp, flagsFor, overlaysOption, switchOverlays } from './runtime/options.ts'
import { Overlay } from './runtime/overlay.ts'
import { bindPageTime } from './page-time/bind-page-time.ts'
import { linkOf } from './runtime/store-link.ts'

/** @internal */
export interface Attached {
  readonly hud: Hud
  readonly overlay: Overlay
  /** With `keepsTime`, the page's time stays taken, for the next overlay. */
  dispose(keepsTime: boolean): void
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
  return attachAs(renderer, options, Rank.module)
}

/** @internal `on demand` takes the page's time at the first pause. */
export function attachAs(
  renderer: WebGLRenderer,
  { pageTime = false, ...options }: Omit<AttachOptions, 'pageTime'> & { pageTime?: boolean | 'on demand' },
  rank: Rank,
): Hud {
  const known = attached.get(renderer)
  if (known) return known.hud
  if (renderer && typeof renderer === 'object' && 'isWebGPURenderer' in renderer) return undrawn(renderer, options)
  checkSetUp(renderer, options)
  const flags = flagsFor(options)
  const overlays = overlaysOption(options)
  announce(rank, renderer)
  const first = !sharedStore.active
  const takesTime = pageTime !== false || flags.pageTime
  // The page has one time, and the first overlay holds it.
  if (takesTime && !first) Object.assign(flags, { hold: false, step: 0 })
  const overlay = new Overlay(renderer, options, flags, first ? sharedStore : new DrawStore())
  const undos: (() => void)[] = []
  const hud = createHud(overlay, options.manual ?? false, () => {
    for (const undo of undos) undo()
    attached.delete(renderer)
    if (window.wirehud === hud) delete window.wirehud
    for (const listener of listeners) listener()
  })
  overlay.store.activate()
  const { parts } = overlay
  parts.add('tools', () =>
    import('./features/world/index.ts').then(
      ({ addTools }) =>
        () =>
          addTools(hud, overlay),
    ),
  )
  if (first)
    parts.add('inspector', () =>
      import('./features/inspector/index.ts').then(({ addInspector }) => () => {
        const { composition } = overlay
        overlay.inspector = addInspector({
          canvas: renderer.domElement,
          draw: hud.draw,
          clock: hud.clock,
          prompt: overlay.prompt,
          panels: overlay.panels,
          switches: overlay.switches,
          notices: overlay.notices,
          map: flags.map,
          pointerOnPanel: () => composition.interaction.wantsPointer,
          showScrubbedShapes: (shapes) => {
            composition.scrubbedShapes = shapes
          },
        })
        composition.drawExtras = () => overlay.inspector?.drawShapes?.()
        return overlay.inspector
      }),
    )
  addBuiltIns(hud, overlay)
  if (first) undos.push(offerLink(linkOf(overlay, flags.golden), () => void parts.load('inspector')))
  if (first && flags.map) void parts.load('inspector')
  undos.push(
    receiveSharedVerbs(overlay.prompt.verbs),
    onRival((_, claimed) => claimed === renderer && hud.dispose()),
  )
  const releaseTime = first && takesTime ? bindPageTime(overlay, flags, pageTime === true || flags.pageTime) : null
  const dispose = (keepsTime: boolean): void => {
    if (keepsTime && releaseTime) undos.pop()
    hud.dispose()
  }
  if (releaseTime) undos.push(releaseTime)
  attached.set(renderer, { hud, overlay, dispose })
  // The game's option, then what was left open before the reload, and the link has the last word.
  switchOverlays(overlay.switches, overlays)
  overlay.panels.restore()
  switchOverlays(overlay.switches, flags.overlays)
  if (first) window.wirehud = hud
  for (const listener of listeners) listener()
  return hud
}

const undrawnHuds = new WeakMap<object, Hud>()

/** The game runs on with the overlay that `wirehud-off` gives. */
function undrawn(renderer: object, options: AttachOptions): Hud {
  if (!undrawnHuds.has(renderer)) {
    console.warn('wirehud is not drawn: it needs a WebGLRenderer, and this is a WebGPURenderer.')
    undrawnHuds.set(renderer, attachOff(renderer, options))
  }
  return undrawnHuds.get(renderer)!
}
