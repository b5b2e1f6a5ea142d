import type { Feature } from '../features/feature.ts'
import type { Overlay } from './overlay.ts'
import type { Rerun } from '../../engine/devtools/rerun.ts'

/** `rerun` is null unless the page runs under `?record`. */
export function addLookBackTo(_overlay: Overlay, _rerun: Rerun | null): Feature {
  return { panels: {} }
}
