import { addChannelVerbs } from '../console/verbs/channels.ts'
import { addHelpVerbs } from '../console/verbs/help.ts'
import { addOverlayVerbs } from '../console/verbs/overlays.ts'
import { addPhysicsVerbs } from '../console/verbs/physics.ts'
import { addScreenshotVerb } from '../console/verbs/screenshot.ts'
import { addTimeVerbs } from '../console/verbs/time.ts'
import type { Hud } from './hud.ts'
import type { Overlay } from './overlay.ts'
import { boundsPanel } from './panels/bounds.ts'
import { gpuPanel } from './panels/gpu.ts'
import { physicsPanel } from './panels/physics.ts'
import { statsPanel } from './panels/stats.ts'
import { saveFile } from './save-file.ts'

const ORIGIN = { x: 0, y: 0, z: 0 }

export function addBuiltInPanels(hud: Hud, { host, worlds, composition }: Overlay): void {
  const { history, timerDemand, views } = host
  const right = { corner: 'top-right', width: 41 } as const
  hud.panel('stats', statsPanel(history, timerDemand.wantFrame), {
    on: true,
    help: 'Frame, CPU and GPU time, and draw counts',
  })
  hud.panel('gpu', gpuPanel(history, timerDemand.wantPasses), { ...right, help: 'GPU time of each pass' })
  hud.panel(
    'physics',
    physicsPanel(worlds, () => views.main?.eye ?? ORIGIN, composition.show),
    { ...right, help: 'Rapier colliders by state, contacts and joints' },
  )
  hud.panel(
    'bounds',
    boundsPanel(hud.draw, () => views.main),
    { help: "World bounds of the scene's meshes" },
  )
}

export function addBuiltInVerbs({ prompt, switches, clock, store, worlds, composition, painter }: Overlay): void {
  const { verbs } = prompt
  addHelpVerbs(verbs, prompt.scrollback)
  addOverlayVerbs(verbs, switches)
  addTimeVerbs(verbs, clock)
  addChannelVerbs(verbs, store)
  addPhysicsVerbs(verbs, worlds.parts)
  const captureWithoutConsole = (): Promise<Blob> => {
    composition.hideConsole = true
    return painter.capture().finally(() => (composition.hideConsole = false))
  }
  addScreenshotVerb(verbs, captureWithoutConsole, saveFile)
}
