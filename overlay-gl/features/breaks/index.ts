import type { Notices } from '../../../engine/log/notices.ts'
import type { SceneBreaks } from '../../../engine/scene-subject/scene-breaks.ts'
import type { ScenePage } from '../../../engine/scene-subject/scene-page.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import { nextAnimationFrame } from '../../page-time/animation-frame.ts'
import { PageTime } from '../../page-time/page-time.ts'
import type { Feature } from '../feature.ts'

/** A game may leave out some animation frames, and one that draws on demand leaves out all. */
const FRAME_PATIENCE = 3

interface BreakNeeds {
  readonly scene: { readonly breaks: SceneBreaks; page: ScenePage | null }
  readonly clock: GameClock
  readonly notices: Notices
  readonly framesDrawn: () => number
  readonly stayAwake: () => void
  /** Has the next frames recorded, so that the one at which a break stops can be drawn again. */
  readonly recordFrames: () => void
}

/** Tells `breaks` of what the page leaves uncaught. The page's own listeners and its console still get it. */
function listenForErrors(breaks: SceneBreaks, signal: AbortSignal): void {
  const thrown = ({ error, message, filename, lineno, colno }: ErrorEvent): void => {
    // Browsers report a late layout as an error, though no code has thrown.
    if (!breaks.onErrors || (!error && message?.startsWith('ResizeObserver loop'))) return
    breaks.caught(error ?? message, filename ? `at ${filename}:${lineno}:${colno}` : '')
  }
  const rejected = ({ reason }: PromiseRejectionEvent): void => {
    if (breaks.onErrors) breaks.caught(reason)
  }
  addEventListener('error', thrown, { signal })
  addEventListener('unhandledrejection', rejected, { signal })
}

/** Checks a three.js game's breaks after each of its frames, and holds the page's time when one is hit. */
export function addBreaks({ scene, clock, notices, framesDrawn, stayAwake, recordFrames }: BreakNeeds): Feature {
  const { breaks } = scene
  const listening = new AbortController()
  listenForErrors(breaks, listening.signal)

  /** The wrappers go in ahead of the break, since a frame that was requested without them cannot be held. */
  function readyPageTime(): PageTime | null {
    clock.driver?.engage()
    return clock.driver?.stepsPage ? PageTime.install('late') : null
  }

  function readyForBreak(): void {
    if (readyPageTime()) recordFrames()
  }

  scene.page = {
    breaksChanged() {
      notices.keep('wirehud.break', breaks.stop, 'error')
      if (!breaks.armed) return
      stayAwake()
      readyForBreak()
    },
    holdAtOnce: () => readyPageTime()?.holdNow(),
    async nextFrame() {
      const before = framesDrawn()
      stayAwake()
      for (let i = 0; i < FRAME_PATIENCE && framesDrawn() === before; i++) await nextAnimationFrame()
    },
  }
  scene.page.breaksChanged()

  return {
    panels: {},
    get busy() {
      return breaks.armed
    },
    frameEnded() {
      if (!breaks.armed) return
      readyForBreak()
      breaks.check()
    },
    changed() {
      if (clock.paused) breaks.gameChanged()
    },
    dispose() {
      listening.abort()
      scene.page = null
    },
  }
}
