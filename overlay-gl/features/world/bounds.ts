import { Box3, type Mesh, type Object3D } from 'three'
import { meshBounds } from '../../../engine/draw/object-bounds.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import type { View } from '../../paint/view.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const LEGEND = { swatch: theme.bounds }
const box = new Box3()

export function boundsPanel(draw: Pen, mainView: () => View | null): (ui: PanelUi) => void {
  const pen = draw.pen({ width: 1.5 })
  return (ui) => {
    const view = mainView()
    let count = 0
    view?.scene.traverseVisible((object: Object3D) => {
      if (!('isMesh' in object) || !object.layers.test(view.camera.layers)) return
      if (meshBounds(object as Mesh, object.matrixWorld, box).isEmpty()) return
      pen.bounds(box, theme.bounds)
      count++
    })
    if (!view) ui.status('no scene was rendered')
    ui.value('meshes', view && count, LEGEND)
  }
}
