// The frame debugger's features. This file and all it imports load when one is first needed.
import type { Flags } from '../../console/flags.ts'
import type { Debugging } from '../backends/debugging.ts'
import type { Feature } from '../features/feature.ts'
import type { Overlay } from './overlay.ts'

export function addFrameDebugger(overlay: Overlay, debugging: Debugging, flags: Flags): Feature[] {
  void [overlay, debugging, flags]
  return []
}
