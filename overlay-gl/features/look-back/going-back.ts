// Moves the game itself to a recorded frame: by its own snapshots, or else by running the page again.
import { changeCells } from '../../../console/verbs/devtools/timeline.ts'
import { countText, errorText } from '../../../engine/base/text.ts'
import { muted } from '../../../engine/debugger/muted.ts'
import { capability } from '../../../engine/devtools/current.ts'
import type { Snapshots } from '../../../engine/devtools/game-state.ts'
import type { WentBack } from '../../../engine/devtools/look-back.ts'
import type { Rerun } from '../../../engine/devtools/rerun.ts'
import { paintable } from './kept/kept-output.ts'
import type { RecordedFrame } from './kept/recording.ts'
import { changesBetween, type SceneChanges } from './kept/scene-changes.ts'
import type { LookBackNeeds } from './needs.ts'
import type { Recorder } from './recorder.ts'

export const NO_WAY_BACK =
  'the game itself cannot go back. To look at a past frame, type: seek <frame>. To move the game, give it hud.snapshots({ save, restore }), or open the page with ?record'
const STALE =
  'Either restore leaves that out, or the game sets it only when it runs. The canvas shows the recorded frame until then. To see the game as it is, type: seek'
const MAX_NAMED = 3

/** `between` says that the tick which was asked for came after that frame, in a step that drew none. */
export async function runAgain(rerun: Rerun, frame: number, between = false): Promise<WentBack> {
  await rerun.backTo(frame)
  const nearest = between ? ', the last that was drawn before that tick' : ''
  return {
    text: `the page reloads, and runs forward to frame ${countText(frame)}${nearest}`,
    data: { reloads: true, frame },
  }
}

/** Why a frame's snapshot cannot be restored, or ''. */
export function snapshotProblem({ saved }: RecordedFrame, snapshots: Snapshots): string {
  if (saved && 'problem' in saved) return `that frame has no snapshot, since ${saved.problem}`
  return saved?.by === snapshots ? '' : 'that frame has no snapshot, since it is from before the call of hud.snapshots'
}

/** If the game's function throws, the present is put back. */
function restore(snapshots: Snapshots, state: unknown): void {
  let present: unknown
  try {
    present = snapshots.save()
  } catch (cause) {
    throw new Error(`the save function of hud.snapshots threw: ${errorText(cause)}. The game is as it was`, { cause })
  }
  try {
    snapshots.restore(state)
  } catch (cause) {
    let outcome = 'The present was restored in its place'
    try {
      snapshots.restore(present)
    } catch {
      outcome = 'Restoring the present threw too, so the game may be half restored'
    }
    throw new Error(`the restore function of hud.snapshots threw: ${errorText(cause)}. ${outcome}`, { cause })
  }
}

/** What came of a restore. `stale` says that the scene differs, and that the game has had no frame to bring it up to date. */
interface Restored extends WentBack {
  readonly stale: boolean
}

/** The game must be paused, and the frame must have a snapshot. */
export async function restoreFrame(needs: LookBackNeeds, recorder: Recorder, frame: RecordedFrame): Promise<Restored> {
  const { history, nameOf, rerun } = needs
  const { by, state } = frame.saved as { by: Snapshots; state: unknown }
  const { recording } = recorder
  const differences = (): SceneChanges =>
    recorder.withPresent((present) => changesBetween(recording, [frame, present], nameOf, true))
  muted(() => restore(by, state))
  needs.clock.lineHold?.goesOn()
  rerun?.disturbed('a snapshot was restored')
  recorder.rewound(frame)
  recording.sceneAt(frame)
  needs.showRewoundShapes(paintable(frame.output).shapes)

  const framesDrawn = history.count
  let found = differences()
  await needs.repaint()
  // A game may move its objects only in its next frame, and React only when it commits.
  if (found.count > 0) await needs.repaint()
  const stillThere = recording.frames.at(-1) === frame
  if (found.count > 0 && stillThere) found = differences()

  const { hash } = capability('state').dump()
  const differs = found.list.map((change) => changeCells(change).join(' '))
  const stale = found.count > 0 && stillThere && history.count === framesDrawn
  const lines = [`back at tick ${frame.tick}, hash ${hash}`]
  if (found.count > 0) {
    const more = found.count > MAX_NAMED ? `, and ${countText(found.count - MAX_NAMED)} more` : ''
    lines.push(`the game now differs from the recorded frame: ${differs.slice(0, MAX_NAMED).join(', ')}${more}`)
    lines.push(stale ? STALE : 'To put that back too, add it to save and restore.')
  }
  return { text: lines.join('\n'), data: { tick: frame.tick, hash, differs }, stale }
}
