import { addPhysicsVerbs } from '../../console/verbs/physics.ts'
import type { View } from '../host/view.ts'
import type { Hud } from '../hud.ts'
import type { Overlay } from '../overlay.ts'
import { boundsPanel } from '../panels/bounds.ts'
import { bvhPanel } from '../panels/bvh.ts'
import { camerasPanel } from '../panels/cameras.ts'
import { lightsPanel } from '../panels/lights.ts'
import { physicsPanel } from '../panels/physics.ts'
import { skeletonsPanel } from '../panels/skeletons.ts'
import type { Part } from '../parts.ts'
import { addConsoleTools } from './console-tools.ts'
import { addProfilingTools } from './profiling-tools.ts'

const ORIGIN = { x: 0, y: 0, z: 0 }

function addWorldTools(hud: Hud, { host: { views }, worlds, composition, prompt, painter }: Overlay): Part['panels'] {
  const { draw } = hud
  const mainView = (): View | null => views.main
  const paintAgain = (): void => queueMicrotask(painter.request)
  addPhysicsVerbs(prompt.verbs, worlds.parts)
  return {
    physics: physicsPanel(worlds, () => views.main?.eye ?? ORIGIN, composition.show),
    bounds: boundsPanel(draw, mainView),
    lights: lightsPanel(draw, mainView),
    cameras: camerasPanel(draw, views),
    skeletons: skeletonsPanel(draw, mainView),
    bvh: bvhPanel({ draw, mainView, paintAgain, waitFor: (loading) => hud.waitFor(loading) }),
  }
}

/** The built-in panels and verbs, apart from the first few and the inspector's. */
export function addTools(hud: Hud, overlay: Overlay): Part {
  return { panels: { ...addProfilingTools(overlay), ...addWorldTools(hud, overlay), ...addConsoleTools(overlay) } }
}
