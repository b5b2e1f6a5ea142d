import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { LineDebugger } from '../../../engine/debugger/line-debugger.ts'
import { muted } from '../../../engine/debugger/muted.ts'
import type { FrameTracker } from '../../frame/frame-tracker.ts'
import type { Panel } from '../../ui/panels/panel-registry.ts'
import type { PanelRunner } from '../../ui/panels/panel-runner.ts'
import type { Feature } from '../feature.ts'

/** Hides from the debugger what the overlay runs of the game: `onBeforeRender` in a frame that is drawn again, and panels. */
export function muteOwnCalls(lines: LineDebugger, frames: Pick<FrameTracker, 'aside'>, runner: PanelRunner): Feature {
  /** A panel's `lastRun` has already moved on when it runs again. */
  const lastRuns = new WeakMap<Panel, number>()
  const hasInput = (panel: Panel): boolean =>
    [...panel.memory.widgets.descendants(lastRuns.get(panel) ?? 0)].some(({ inputs }) => inputs.length > 0)
  const undos = [
    wrapMethod(frames, 'aside', (aside) => (work, sorter) => muted(() => aside(work, sorter))),
    wrapMethod(runner, 'run', (run) => (panel) => {
      // What a panel does in answer to a click is the user's own doing.
      if ((lines.armed || lines.holding) && !hasInput(panel)) muted(() => run(panel))
      else run(panel)
      lastRuns.set(panel, panel.memory.lastRun)
    }),
  ]
  return {
    panels: {},
    dispose() {
      for (const undo of undos) undo()
    },
  }
}
