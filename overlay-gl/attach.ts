import type { WebGLRenderer } from 'three'
import { receiveSharedVerbs } from '../console/shared-verbs.ts'
import { Rendezvous } from '../engine/base/rendezvous.ts'
import { offerLink } from '../engine/devtools/rendezvous.ts'
import type { GameRenderer } from '../engine/devtools/stage.ts'
import { DrawStore } from '../engine/draw/draw-store.ts'
import { sharedStore } from '../engine/draw/shared-draw.ts'
import { type PhysicsWorld, worldToWatch } from '../engine/physics/physics-worlds.ts'
import type { RendererBackend } from './backends/backend.ts'
import { WebGLBackend } from './backends/webgl/webgl-backend.ts'
import { startWebGPU } from './backends/webgpu/start.ts'
import type { TimeFeature } from './features/time/index.ts'
import { createHud, type Hud } from './hud.ts'
import { pageQuiet } from './page-time/page-quiet.ts'
import { PageTime } from './page-time/page-time.ts'
import { currentSession, startRecording } from './recording/start.ts'
import { addBuiltIns } from './runtime/built-ins.ts'
import { type AttachOptions, checkOptions, flagsFor, overlaysOption, switchOverlays } from './runtime/options.ts'
import { Overlay } from './runtime/overlay.ts'
import { announce, onRival, Rank } from './runtime/rivals.ts'
import { linkOf } from './runtime/store-link.ts'

/** @internal */
export interface Attached {
  readonly renderer: GameRenderer
  readonly hud: Hud
  readonly overlay: Overlay
  readonly time: TimeFeature
  /** Of an overlay that was dropped in: the game is about to take it, and will keep what `attach` returns. */
  claim?: (options: AttachOptions) => void
}

/** @internal The overlays of this copy of wirehud. */
export const overlays = /* @__PURE__ */ new Rendezvous<Attached>()

let failedHud: Hud | undefined

/** @internal */
export const firstAttached = (): Attached | undefined => overlays.all[0]

/** @internal */
export function attachedTo(renderer: GameRenderer): Attached | undefined {
  return overlays.all.find((attached) => attached.renderer === renderer)
}

/**
 * Puts the overlay on a renderer. It paints after each frame by itself. A renderer has one overlay, so a second call
 * returns the first.
 */
export function attach(renderer: GameRenderer, options: AttachOptions = {}): Hud {
  attachedTo(renderer)?.claim?.(options)
  return attachAs(renderer, options, Rank.module, false)
}

/**
 * Gives a physics world to every overlay, whether it exists yet or not, as `hud.physics` does. Returns the undo.
 * @example registerPhysics(world)
 */
export function registerPhysics(world: PhysicsWorld, jolt?: object): () => void {
  // A mistake throws here, and not later inside someone else's `attach`.
  worldToWatch(world, jolt)
  // A Jolt system may have been destroyed by the time that an overlay comes.
  return overlays.use(({ hud, overlay }) => overlay.faults.guard(() => hud.physics(world, jolt)) ?? (() => {}))
}

/** @internal `droppedIn` says that `wirehud/auto` or the script attaches it, and not the game. */
export function attachAs(renderer: GameRenderer, options: AttachOptions, rank: Rank, droppedIn: boolean): Hud {
  const known = attachedTo(renderer)
  if (known) return known.hud
  checkOptions(options)
  const flags = flagsFor(options)
  const optionPanels = overlaysOption(options)
  const backend = backendFor(renderer)
  announce(rank, renderer)
  const first = !sharedStore.active
  // The page has one time, and the first overlay holds it.
  const pageTime = flags.pageTime || options.pageTime
  if (!first && (pageTime || droppedIn)) Object.assign(flags, { hold: false, step: 0 })
  // An injected overlay may have left the page held.
  if (first && pageTime === false) PageTime.current?.release()

  const overlay = new Overlay(backend, options, flags, first ? sharedStore : new DrawStore())
  if (first && pageTime !== false) {
    const quiet = (): Promise<unknown> => pageQuiet(() => overlay.watched.streaming.pending)
    startRecording(flags, { late: true, quiet }, async (given) => {
      const { Session } = await import('./recording/session.ts')
      return new Session(given)
    })
  } else if (first && flags.record !== false)
    overlay.notices.set('wirehud.flag.record', "?record needs the page's time: take out { pageTime: false }", 'error')
  // A replay decides by itself where the game stops.
  if (PageTime.current?.replays) Object.assign(flags, { hold: false, step: 0 })
  const builtIns = addBuiltIns(overlay, flags, first, { option: first && pageTime, droppedIn })
  const undos: (() => void)[] = []
  const hud = createHud(overlay, builtIns, options.manual ?? false, () => {
    // One that has failed stays, so that tools can ask it why.
    if (overlay.failure) failedHud = hud
    else if (window.wirehud === hud) delete window.wirehud
    for (const undo of undos) undo()
  })
  const { prompt, switches, panels } = overlay.commands
  prompt.verbs.markBuiltIn()
  if (first)
    undos.push(
      offerLink(linkOf(overlay, renderer as WebGLRenderer, flags.golden), () => void builtIns.inspector?.load()),
    )
  // No frame runs until the code that checks and keeps frames is there.
  if (first) void currentSession()?.then((session) => session.waitFor(overlay.features.loadAll()))
  undos.push(
    receiveSharedVerbs(prompt.verbs),
    onRival((claim) => {
      if (claim.renderer !== renderer) return
      if (claim.sharesTime) builtIns.time.keepPageTime()
      hud.dispose()
    }),
  )

  // The game's option, then what was left open before the reload, and the link has the last word.
  switchOverlays(switches, optionPanels)
  panels.restore()
  switchOverlays(switches, flags.overlays)
  // One that is dropped in leaves the name to the game's own, which another copy of wirehud may have attached.
  if (first && !(droppedIn && Object.hasOwn(window, 'wirehud') && window.wirehud !== failedHud)) window.wirehud = hud
  undos.push(overlays.offer({ renderer, hud, overlay, time: builtIns.time }))
  return hud
}

function backendFor(renderer: GameRenderer): RendererBackend {
  const isWebGPU = renderer && typeof renderer === 'object' && 'isWebGPURenderer' in renderer
  return isWebGPU ? startWebGPU(renderer) : new WebGLBackend(renderer as WebGLRenderer)
}
