import type { Flags } from '../../../console/flags.ts'
import type { Registry } from '../../../console/registry.ts'
import { addTimeVerbs, stepClock } from '../../../console/verbs/time.ts'
import { errorText } from '../../../engine/base/text.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import { PageTime } from '../../page-time/page-time.ts'
import type { Feature } from '../feature.ts'

const ESCAPED =
  "the game draws on in this pause, so it may have kept the page's own timers. Load wirehud/auto before it, and add ?pagetime to the URL."

export interface TimeNeeds {
  readonly clock: GameClock
  readonly flags: Flags
  readonly verbs: Registry
  readonly notices: Notices
  /** Holds back `hud.ready`. */
  readonly waitFor: (work: PromiseLike<unknown>) => void
}

/** The verbs `pause`, `resume`, `step` and `speed`, the flags `?hold` and `?step`, and the notices of a pause. */
export function addTime({ clock, flags, verbs, notices, waitFor }: TimeNeeds): Feature {
  addTimeVerbs(verbs, clock)
  if (flags.hold) clock.pause()

  let shownTick = -1
  const notePause = (): void => {
    const tick = clock.paused && (clock.connected || clock.driven) ? clock.tickCount : -1
    if (tick !== shownTick) notices.keep('wirehud.paused', tick < 0 ? '' : `paused at tick ${tick}`, 'warning')
    shownTick = tick
  }
  return {
    panels: {},
    changed: notePause,
    frameEnded() {
      notePause()
      notices.keep('wirehud.escaped', PageTime.current?.escaped ? ESCAPED : '', 'warning')
    },
    gameLoaded() {
      if (flags.step === 0) return false
      try {
        const done = stepClock(clock, flags.step)
        if (typeof done !== 'number') waitFor(done)
      } catch (error) {
        notices.set('wirehud.step', `?step: ${errorText(error)}`, 'error')
      }
      return true
    },
  }
}
