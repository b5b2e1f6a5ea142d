// What the store needs of the overlay to look back, stop on a condition, play and replay. It loads with the inspector.
import { addReplayVerbs } from '../../console/verbs/devtools/replay.ts'
import type { Feature } from '../features/feature.ts'
import { saveFile } from '../input/save-file.ts'
import { addConditionsTo } from './conditions.ts'
import { addLookBackTo } from './look-back.ts'
import type { Overlay } from './overlay.ts'
import { addPlayingTo } from './playing.ts'

export function addTimeTravel(overlay: Overlay): Feature[] {
  const { prompt } = overlay.commands
  addReplayVerbs(prompt.verbs, saveFile, prompt.dropped)
  return [addLookBackTo(overlay, null), addConditionsTo(overlay), addPlayingTo(overlay)]
}
