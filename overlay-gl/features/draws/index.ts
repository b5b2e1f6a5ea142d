import { addDrawsVerbs } from '../../../console/verbs/draws.ts'
import { addPixelVerb } from '../../../console/verbs/pixel.ts'
import { realDelay } from '../../../engine/time/real-time.ts'
import type { Feature } from '../feature.ts'
import { DrawsModel } from './draws-model.ts'
import type { DrawsNeeds } from './needs.ts'
import { DrawsPanel } from './panel.ts'

/** A game that has drawn nothing for this long has stopped. */
const QUIET_MS = 600

/** The list of draw calls, their GPU times, stepping through them, and a pixel's history. */
export function addDraws(needs: DrawsNeeds): Feature {
  const { backend, history, verbs, panelShown } = needs
  const model = new DrawsModel(needs)
  const panel = new DrawsPanel(needs, model)
  const { watcher, stepper, timer, names } = model
  watcher.demand.hold(() => panelShown() || stepper.upto !== null)
  addDrawsVerbs(verbs, model)
  addPixelVerb(verbs, {
    canvas: backend.canvas,
    pixelRatio: () => backend.pixelRatio,
    trace: (x, y) => model.tracePixel(x, y),
  })

  let waiting = false
  let disposed = false
  /** The panel passes over most frames, and must not pass over the last one before the game stops. */
  const showLastFrame = async (): Promise<void> => {
    waiting = true
    const { count } = history
    await realDelay(QUIET_MS)
    waiting = false
    if (disposed || !panelShown() || panel.frame === undefined || panel.frame === history.count) return
    if (history.count === count) void needs.redraw()
    else void showLastFrame()
  }

  return {
    panels: { draws: panel.build },
    get busy() {
      return watcher.busy || timer.running || stepper.upto !== null
    },
    frameStarted: () => watcher.frameStarted(),
    frameEnded() {
      watcher.frameEnded()
      if (!watcher.list) panel.forget()
      else if (!waiting && panelShown()) void showLastFrame()
    },
    redrawn() {
      watcher.redrawn()
      stepper.redrawn()
    },
    changed() {
      watcher.changed()
      names.expire()
    },
    contextLost() {
      watcher.stop()
      watcher.list = null
      stepper.release()
    },
    dispose() {
      disposed = true
      watcher.stop()
      stepper.set(null)
      panel.pixelClick.cancel()
    },
  }
}
