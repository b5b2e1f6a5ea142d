import { showAll } from './actions.ts'
import type { OverlayLink } from './overlay-link.ts'
import { publish } from './publish.ts'
import { SceneSubject } from '../scene-subject/scene-subject.ts'
import { handOverPanels } from './shared-panels.ts'
import { bound, set, UNBOUND } from './state.ts'
import { time } from './time.ts'

/** Joins an overlay to the store, and to the game if one is attached. Returns the undo. */
export function linkOverlay(link: OverlayLink): () => void {
  bound.link = link
  bound.scene = new SceneSubject(link)
  bound.game?.join(link)
  handOverPanels(link)
  publish(true)
  return () => {
    time.setEditing(false)
    bound.game?.join(null)
    if (!bound.game) showAll()
    bound.link = bound.scene = null
    handOverPanels(null)
    if (!bound.game) set(UNBOUND)
    publish()
  }
}
