import { Box3 } from 'three'
import { isDrawable } from '../../../engine/bounds/drawn-parts.ts'
import { estimateOf } from '../../../engine/bounds/estimated-bounds.ts'
import { meshBounds } from '../../../engine/bounds/object-bounds.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import type { Viewpoint } from '../../../engine/bounds/viewpoint.ts'
import { eachPlaced } from '../../../engine/bounds/world-matrix.ts'
import type { View } from '../../paint/view.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

/** The vertices that are placed one by one in a frame, in about half a millisecond. */
const BUDGET = 25_000
const MEASURED = { swatch: theme.bounds }
const ESTIMATED = { swatch: theme.warning }
const box = new Box3()

function kindOf(object: object): string {
  if ('isSprite' in object) return 'sprites'
  if ('isPoints' in object) return 'points'
  return 'isLine' in object || 'isLineSegments2' in object || 'isWireframe' in object ? 'lines' : 'meshes'
}

export function boundsPanel(
  draw: Pen,
  mainView: () => View | null,
  viewpoint: () => Viewpoint | null,
): (ui: PanelUi) => void {
  const pen = draw.pen({ width: 1.5 })
  return (ui) => {
    const scene = mainView()?.scene
    const view = viewpoint()
    if (!scene || !view) {
      ui.status('no scene was rendered')
      ui.value('meshes', null, MEASURED)
      return
    }
    const survey = { view, asRendered: true, budget: BUDGET }
    const measured: Record<string, number> = { meshes: 0, lines: 0, points: 0, sprites: 0 }
    const estimated: Record<string, number> = {}
    eachPlaced(scene, true, (object, matrixWorld) => {
      if (!scene.visible) return true
      if (!isDrawable(object) || !(object.layers.mask & view.layers)) return false
      if (meshBounds(object, matrixWorld, box, survey).isEmpty()) return false
      const estimate = estimateOf(object)
      pen.bounds(box, (estimate ? ESTIMATED : MEASURED).swatch)
      if (estimate) estimated[estimate] = (estimated[estimate] ?? 0) + 1
      else measured[kindOf(object)]++
      return false
    })
    for (const [kind, count] of Object.entries(measured)) {
      if (count > 0 || kind === 'meshes') ui.value(kind, count, MEASURED)
    }
    const estimates = Object.entries(estimated)
    if (estimates.length > 0) ui.text('estimated:', theme.warning)
    for (const [reason, count] of estimates) ui.value(reason, count, ESTIMATED)
  }
}
