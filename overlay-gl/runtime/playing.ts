import { addInputVerbs } from '../../console/verbs/devtools/input.ts'
import type { Feature } from '../features/feature.ts'
import type { Overlay } from './overlay.ts'

export function addPlayingTo(overlay: Overlay): Feature {
  addInputVerbs(overlay.commands.prompt.verbs)
  return { panels: {} }
}
