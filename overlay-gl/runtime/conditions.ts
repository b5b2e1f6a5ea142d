import type { Feature } from '../features/feature.ts'
import type { Overlay } from './overlay.ts'

export function addConditionsTo(_overlay: Overlay): Feature {
  return { panels: {} }
}
