// The frame debugger's features. This file and all it imports load when one is first needed.
import type { Flags } from '../../console/flags.ts'
import type { Debugging } from '../backends/debugging.ts'
import { addCamera } from '../features/camera/index.ts'
import { addDoctor } from '../features/doctor/index.ts'
import { addDraws } from '../features/draws/index.ts'
import type { Feature } from '../features/feature.ts'
import { addViewModes } from '../features/viewmode/index.ts'
import { addWhy } from '../features/why/index.ts'
import { cameraNeeds } from './camera-needs.ts'
import { doctorNeeds } from './doctor-needs.ts'
import { drawsNeeds } from './draws-needs.ts'
import type { Overlay } from './overlay.ts'
import { viewModeNeeds } from './view-mode-needs.ts'
import { whyNeeds } from './why-needs.ts'

export function addFrameDebugger(overlay: Overlay, debugging: Debugging, flags: Flags): Feature[] {
  return [
    addCamera(cameraNeeds(overlay)),
    addViewModes(viewModeNeeds(overlay), debugging.viewModes, flags),
    addDraws(drawsNeeds(overlay, debugging, flags)),
    addDoctor(doctorNeeds(overlay, debugging)),
    addWhy(whyNeeds(overlay, debugging, flags)),
  ]
}
