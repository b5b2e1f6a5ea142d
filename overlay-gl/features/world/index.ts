import { addPhysicsVerbs } from '../../../console/verbs/physics.ts'
import type { View } from '../../paint/view.ts'
import type { Hud } from '../../hud.ts'
import type { Overlay } from '../../runtime/overlay.ts'
import { boundsPanel } from './bounds.ts'
import { bvhPanel } from './bvh.ts'
import { camerasPanel } from './cameras.ts'
import { lightsPanel } from './lights.ts'
import { physicsPanel } from '../physics/physics.ts'
import { skeletonsPanel } from './skeletons.ts'
import type { Part } from '../../runtime/lazy-features.ts'
import { addConsoleTools } from '../console/index.ts'
import { addProfilingTools } from '../profiling/index.ts'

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
