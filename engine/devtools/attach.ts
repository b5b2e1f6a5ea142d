import { Rendezvous } from '../base/rendezvous.ts'
import { pluginLink } from '../debugger/plugin-link.ts'
import { showAll } from './actions.ts'
import { hasAttachedSubject, overlayLink, overlayScene, setAttached, setOverlay, subjectIfAny } from './current.ts'
import type { OverlayLink } from './overlay-link.ts'
import { publish } from './publish.ts'
import { get, set, SUBJECT_DEFAULTS } from './state.ts'
import type { Subject } from './subject.ts'
import { timeline } from './timeline.ts'

type Undo = () => void

const linked = /* @__PURE__ */ new Rendezvous<OverlayLink>()
let detachCurrent: Undo | null = null

/** Puts back what the store has done to the overlay's scene. */
function leaveScene(): void {
  showAll()
  overlayScene()?.breaks?.dispose()
}

/** The line debugger stores the switch, so it outlasts a reload and a change of subject. */
function restoreBreakOnErrors(): void {
  const subject = subjectIfAny()
  if (pluginLink()?.debugger?.breakOnErrors && subject?.clock.connected) subject.breaks?.setOnErrors(true)
}

/** Runs `use` for the overlay that is linked to the store, and for each later one. Returns the undo. */
export const whenLinked = (use: (link: OverlayLink) => Undo): Undo => linked.use(use)

/** Links an overlay to the store, which acts on `scene` while no other subject is attached. Returns the undo. */
export function linkOverlay(link: OverlayLink, scene: Subject): Undo {
  setOverlay({ link, scene })
  const withdraw = linked.offer(link)
  restoreBreakOnErrors()
  publish(true)
  return () => {
    timeline.setEditing(false)
    if (!hasAttachedSubject()) leaveScene()
    setOverlay(null)
    withdraw()
    if (!hasAttachedSubject()) set(SUBJECT_DEFAULTS)
    publish()
  }
}

/**
 * Has the store act on `subject` in place of any other, and returns the function that detaches it. `start` runs once the
 * subject before it has been detached, and returns its own undo.
 */
export function attachSubject(subject: Subject, start: (detach: Undo) => Undo): Undo {
  const detach = (): void => {
    if (subjectIfAny() !== subject) return
    showAll()
    stop()
    setAttached(null)
    detachCurrent = null
    // Edit mode belongs to the overlay, so it stays on when a game remounts.
    set({ ...SUBJECT_DEFAULTS, editing: get().editing && overlayLink() !== null })
    restoreBreakOnErrors()
    publish()
  }
  detachCurrent?.()
  leaveScene()
  setAttached(subject)
  detachCurrent = detach
  const stop = start(detach)
  set(SUBJECT_DEFAULTS)
  restoreBreakOnErrors()
  subject.timeline?.setRecording(get().editing)
  publish()
  return detach
}
