import { errorText } from '../../../engine/base/text.ts'
import { hasAttachedSubject } from '../../../engine/devtools/current.ts'
import { devtools, lendToScene } from '../../../engine/scene-subject/default-store.ts'
import type { Feature } from '../feature.ts'
import type { LookBackNeeds } from './needs.ts'
import { SceneTimeline } from './scene-timeline.ts'

/** Gives the overlay's scene a timeline, which records in edit mode and under `?record`. */
export function addLookBack(needs: LookBackNeeds): Feature {
  const { clock, notices } = needs
  const timeline = new SceneTimeline(needs)
  let catchUpQueued = false
  let failed = false

  /** A game on the engine has a timeline of its own. */
  function followStore(): void {
    if (hasAttachedSubject() || failed) timeline.stop()
    else if (!timeline.recorder) timeline.setRecording(devtools.getState().editing)
  }

  /** Ticks and frames run inside the game's loop, which a fault must not reach. */
  function guarded(work: () => void): void {
    try {
      work()
    } catch (error) {
      failed = true
      notices.set('wirehud.timeline.failed', `the timeline has stopped recording: ${errorText(error)}`, 'error')
    }
  }

  function tickStarted(): void {
    timeline.show(null)
    if (!timeline.recorder || !clock.paused) return
    timeline.recorder.catchUp()
    if (catchUpQueued) return
    catchUpQueued = true
    queueMicrotask(() => {
      catchUpQueued = false
      guarded(() => timeline.recorder?.catchUp())
    })
  }

  function clockChanged(): void {
    if (!clock.paused) timeline.show(null)
  }

  const undos = [
    lendToScene('timeline', timeline),
    needs.tickStarted.listen(() => guarded(tickStarted)),
    needs.clockChanged.listen(() => guarded(clockChanged)),
    () => timeline.stop(),
  ]
  followStore()

  return {
    panels: {},
    get busy() {
      return timeline.recorder !== null
    },
    frameEnded() {
      guarded(() => {
        if (timeline.recorder?.frameEnded()) needs.showRewoundShapes(null)
      })
      followStore()
      if (!devtools.getState().editing) failed = false
    },
    dispose() {
      for (const undo of undos.toReversed()) undo()
    },
  }
}
