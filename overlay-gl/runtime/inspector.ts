// The inspector and time travel. This file and all it imports load when one is first needed.
import type { Flags } from '../../console/flags.ts'
import type { PixelProbe } from '../backends/backend.ts'
import { addInspector, type Inspector } from '../features/inspector/index.ts'
import { Picker } from '../frame/picker.ts'
import type { Session } from '../recording/session.ts'
import type { Overlay } from './overlay.ts'
import { addTimeTravel } from './time-travel.ts'

/** `session` is null unless the page runs under `?record`. */
export function addInspectorTo(overlay: Overlay, flags: Flags, session: Session | null, probe: PixelProbe): Inspector {
  const { backend, draw, ticks, commands, notices, frames, features } = overlay
  const { composition, controls } = overlay.screen
  for (const feature of addTimeTravel(overlay, session)) features.add(feature)
  return addInspector({
    ...commands,
    draw,
    notices,
    access: controls.access,
    pixelRatio: () => backend.pixelRatio,
    clock: ticks.clock,
    map: flags.map,
    mapPrefixed: flags.mapPrefixed,
    interaction: composition.interaction,
    showScrubbedShapes: (shapes) => composition.showScrubbedShapes(shapes),
    picker: new Picker(backend, frames, probe),
    links: () => overlay.links,
  })
}
