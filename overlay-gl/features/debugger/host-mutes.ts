import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { LineDebugger } from '../../../engine/debugger/line-debugger.ts'
import { muted } from '../../../engine/debugger/muted.ts'
import type { FrameTracker } from '../../frame/frame-tracker.ts'
import type { PanelRunner } from '../../ui/panels/panel-runner.ts'
import type { Feature } from '../feature.ts'

/** Hides from the debugger what the overlay runs of the game: `onBeforeRender` in a frame that is drawn again, and panels. */
export function muteOwnCalls(lines: LineDebugger, frames: Pick<FrameTracker, 'aside'>, runner: PanelRunner): Feature {
  let unmutePanel = (): void => {}
  const undos = [
    wrapMethod(frames, 'aside', (aside) => (work, sorter) => muted(() => aside(work, sorter))),
    wrapMethod(runner, 'run', (run) => (panel) => {
      unmutePanel = lines.mute()
      try {
        run(panel)
      } finally {
        unmutePanel()
      }
    }),
    // What a panel does in answer to a click is the user's own doing.
    wrapMethod(runner.cursor, 'take', (take) => (widget) => {
      const input = take(widget)
      if (runner.cursor.acted) unmutePanel()
      return input
    }),
  ]
  return {
    panels: {},
    dispose() {
      for (const undo of undos) undo()
    },
  }
}
