import { pageLog } from '../log/page-log.ts'
import { overlayLink, subjectIfAny } from './current.ts'
import { get, set } from './state.ts'

let lastSeen: unknown[] = []

/** Tells subscribers of what has changed outside the store, and forgets nodes that are gone. */
export function publish(quietly = false): void {
  const link = overlayLink()
  const subject = subjectIfAny()
  const clock = subject?.clock
  const { selectedId, hoveredId, focusedId, menu, draft, editing, revision } = get()
  const now = [
    subject,
    subject?.version,
    subject?.marksVersion,
    pageLog.ring.revision,
    link?.panels,
    editing && subject?.tick,
  ]
  const changed = now.some((part, i) => part !== lastSeen[i])
  lastSeen = now
  const living = (id: string | null | undefined): string | null => (id && subject?.has(id) ? id : null)
  set(
    {
      paused: clock?.paused ?? false,
      speed: clock?.timeScale ?? 1,
      modal: subject?.player?.modal ?? null,
      revision: revision + Number(changed),
      selectedId: living(selectedId),
      hoveredId: living(hoveredId),
      focusedId: living(focusedId),
      menu: living(menu?.id) ? menu : null,
      draft: living(draft?.id) ? draft : null,
    },
    true,
  )
  if (!quietly) link?.changed()
}

/** Runs `work` and then publishes, even if it throws. */
export function published<T>(work: () => T): T {
  try {
    return work()
  } finally {
    publish()
  }
}
