import type { LoadingManager, WebGLRenderer } from 'three'
import { errorText } from '../../engine/base/text.ts'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { sharedStore } from '../../engine/draw/shared-draw.ts'
import { noteMixer } from '../../engine/scene-subject/cards/known-mixers.ts'
import { attachAs, attachedTo } from '../attach.ts'
import { type AttachOptions, checkOptions } from '../runtime/options.ts'
import { announce, type Rank } from '../runtime/rivals.ts'
import type { Hud } from '../hud.ts'
import { pluginOptions } from './plugin-options.ts'

const HOOK = '__THREE_DEVTOOLS__'

interface Announced {
  isWebGLRenderer?: boolean
  isWebGPURenderer?: boolean
  manager?: LoadingManager
}

/** Hears what three announces, in front of any listener that the page has now or sets later. */
function listenToThree(heard: (object: Announced) => void): void {
  const page = window as unknown as Record<string, EventTarget | undefined>
  const hooked = new WeakSet<EventTarget>()
  const hook = (target: EventTarget | undefined): EventTarget | undefined => {
    if (typeof target?.dispatchEvent !== 'function' || hooked.has(target)) return target
    hooked.add(target)
    wrapMethod(target, 'dispatchEvent', (dispatch) => (event) => {
      if (event.type === 'observe') heard((event as CustomEvent<Announced | null>).detail ?? {})
      return dispatch(event)
    })
    return target
  }
  let current = hook(page[HOOK] ?? new EventTarget())
  const before = Object.getOwnPropertyDescriptor(page, HOOK)
  // Another copy's accessor stays, and so does a property that cannot be changed.
  if (before?.get || before?.configurable === false) return
  Object.defineProperty(page, HOOK, {
    configurable: true,
    get: () => current,
    set(target) {
      current = hook(target)
    },
  })
}

/** Attaches to every renderer that the page creates from now on. Returns a function that takes the overlays off again. */
export function watchRenderers(rank: Rank): () => void {
  const huds = new Map<WebGLRenderer, Hud>()
  /** The overlays that `attach` has given to the game. Replacing one would lose what the game has put on it. */
  const claimed = new WeakSet<Hud>()
  const managers = new Set<LoadingManager>()
  let stopped = false

  /** False once the game, or another copy of wirehud, has disposed of the overlay. */
  const isLive = (renderer: WebGLRenderer): boolean =>
    huds.has(renderer) && attachedTo(renderer)?.hud === huds.get(renderer)
  const isReplaceable = (renderer: WebGLRenderer): boolean => isLive(renderer) && !claimed.has(huds.get(renderer)!)

  const add = (renderer: WebGLRenderer, gameOptions: AttachOptions = {}): void => {
    // A second overlay would overwrite what the first has stored.
    const options = { ...pluginOptions(), ...(sharedStore.active && { storage: false }), ...gameOptions }
    const hud = attachAs(renderer, options, rank, true)
    huds.set(renderer, hud)
    for (const manager of managers) hud.loading(manager)
    attachedTo(renderer)!.claim = (given) => claim(renderer, given)
  }
  /** An overlay reads its options once, so the game's own need a new one. */
  const claim = (renderer: WebGLRenderer, options: AttachOptions): void => {
    const given = Object.entries(options).filter(([, value]) => value !== undefined)
    const replaces = given.length > 0 && isReplaceable(renderer)
    if (replaces) checkOptions(options)
    promote(renderer)
    if (replaces) {
      handOver(renderer)
      add(renderer, Object.fromEntries(given))
    }
    claimed.add(huds.get(renderer)!)
  }
  /** Disposes of an overlay, and leaves the page's time as it is. */
  const handOver = (renderer: WebGLRenderer): void => {
    if (isLive(renderer)) attachedTo(renderer)!.time.keepPageTime()
    huds.get(renderer)?.dispose()
    huds.delete(renderer)
  }
  /** A renderer that only probes or bakes must not keep `window.wirehud`, the shared pen and the inspector from the game's. */
  const promote = (renderer: WebGLRenderer): boolean => {
    const first = [...huds.keys()].find((each) => huds.get(each) === window.wirehud)
    const canYield = first ? isReplaceable(first) && !first.domElement.isConnected : !Object.hasOwn(window, 'wirehud')
    if (first === renderer || !canYield || !isReplaceable(renderer)) return false
    const both = first ? [renderer, first] : [renderer]
    both.forEach(handOver)
    for (const each of both) add(each)
    return true
  }
  const found = (renderer: WebGLRenderer): void => {
    add(renderer)
    // A game may draw before it puts its canvas on the page.
    const unwrap = wrapMethod(renderer, 'render', (render) => (scene, camera) => {
      if (!renderer.domElement.isConnected) return render(scene, camera)
      unwrap()
      if (promote(renderer)) renderer.render(scene, camera)
      else render(scene, camera)
    })
    wrapMethod(renderer, 'dispose', (dispose) => () => {
      huds.get(renderer)?.dispose()
      huds.delete(renderer)
      return dispose()
    })
  }

  announce(rank, null)
  listenToThree((object) => {
    if (stopped) return
    try {
      const { manager } = object
      noteMixer(object)
      const isRenderer = object.isWebGLRenderer || object.isWebGPURenderer
      if (isRenderer && (object as WebGLRenderer).domElement instanceof HTMLCanvasElement)
        found(object as WebGLRenderer)
      else if (manager && typeof manager.itemStart === 'function' && !managers.has(manager)) {
        managers.add(manager)
        for (const hud of huds.values()) hud.loading(manager)
      }
    } catch (error) {
      console.warn(`wirehud is not drawn: ${errorText(error)}`)
    }
  })
  return () => {
    stopped = true
    for (const renderer of huds.keys()) handOver(renderer)
  }
}
