import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { LineDebugger } from '../../../engine/debugger/line-debugger.ts'
import { muted } from '../../../engine/debugger/muted.ts'
import type { FrameTracker } from '../../frame/frame-tracker.ts'
import type { Panel } from '../../ui/panels/panel-registry.ts'
import type { PanelRunner } from '../../ui/panels/panel-runner.ts'
import type { Feature } from '../feature.ts'

const hasInput = ({ memory }: Panel): boolean =>
  [...memory.widgets.descendants(memory.lastRun)].some(({ inputs }) => inputs.length > 0)

/** Hides from the debugger what the overlay runs of the game: `onBeforeRender` in a frame that is drawn again, and panels. */
export function muteOwnCalls(lines: LineDebugger, frames: Pick<FrameTracker, 'aside'>, runner: PanelRunner): Feature {
  const undos = [
    wrapMethod(frames, 'aside', (aside) => (work, sorter) => muted(() => aside(work, sorter))),
    wrapMethod(runner, 'run', (run) => (panel) => {
      // What a panel does in answer to a click is the user's own doing.
      if ((lines.armed || lines.holding) && !hasInput(panel)) muted(() => run(panel))
      else run(panel)
    }),
  ]
  return {
    panels: {},
    dispose() {
      for (const undo of undos) undo()
    },
  }
}
