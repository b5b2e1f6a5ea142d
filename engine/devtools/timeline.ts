import { actions } from './actions.ts'
import { capability, checkRoom, subjectIfAny, unsupported } from './current.ts'
import { lookBack, type WentBack } from './look-back.ts'
import { publish, published } from './publish.ts'
import type { Changes, Dump } from './reports.ts'
import { set } from './state.ts'

export const timeline = {
  /** While on, the last ten seconds are recorded. Off drops them, except under `?record`, and gives the game its camera back. */
  setEditing(editing: boolean): void {
    if (!editing) actions.setFreeCamera(false)
    subjectIfAny()?.timeline?.setRecording(editing)
    set(editing ? { editing } : { editing, hoveredId: null, menu: null, screenRects: {} })
    publish()
  },

  /** The dump of a recorded frame, where 0 is the oldest. The world stays as it is. */
  seek: (frame: number): Dump => capability('timeline').seek(frame),

  /** Pauses, and has the timeline show a recorded frame. Null shows the present. */
  scrub: (frame: number | null): void => published(() => capability('timeline').scrub(frame)),

  /** What changed from the frame before to this one. */
  changes: (frame: number): Changes => capability('timeline').changes(frame),

  /** Has the timeline plot an expression. '' plots none. */
  plot(expression: string): void {
    if (expression) checkRoom('timeline')
    const recording = lookBack()
    // An object may be in the recorded frames and not in the present.
    const recorded =
      expression && recording?.count && recording.series(expression).some((value) => !Number.isNaN(value))
    if (expression && !recorded) capability('state').evaluate(expression)
    set({ plotted: expression })
  },

  /** Pauses, and puts the world back as it was in a recorded frame. Later frames are dropped. A three.js scene says how it went. */
  async rewind(frame: number): Promise<WentBack | undefined> {
    const scene = lookBack()
    if (scene) return scene.rewindTo(frame).finally(publish)
    published(() => {
      const recording = capability('timeline')
      if (!recording.rewind) throw unsupported()
      recording.rewind(frame)
    })
    return undefined
  },
}
