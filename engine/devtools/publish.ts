import { pageLog } from '../log/page-log.ts'
import { bound, get, set, subjectIfAny } from './state.ts'

let published: unknown[] = []

/** Tells subscribers of what has changed outside the store, and lets go of rows that are gone. */
export function publish(quietly = false): void {
  const { game, link } = bound
  const subject = subjectIfAny()
  const clock = game?.game.clock ?? link?.clock
  const { selectedId, hoveredId, focusedId, menu, draft, editing, revision } = get()
  const now = [
    subject,
    subject?.version,
    subject?.marks,
    pageLog.ring.revision,
    link?.panels,
    editing && game?.game.tickCount,
  ]
  const changed = now.some((part, i) => part !== published[i])
  published = now
  const living = (id: string | null | undefined): string | null => (id && subject?.has(id) ? id : null)
  set(
    {
      paused: clock?.paused ?? false,
      speed: clock?.timeScale ?? 1,
      modal: game?.game.modals.pausing?.title ?? null,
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
