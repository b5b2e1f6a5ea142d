import { type Object3D, Vector3 } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import type { View } from '../../paint/view.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const BONE = { swatch: theme.accent }
const ROOT = { swatch: theme.warning }
const joint = new Vector3()
const parent = new Vector3()

export function skeletonsPanel(draw: Pen, mainView: () => View | null): (ui: PanelUi) => void {
  let named = false
  return (ui) => {
    const view = mainView()
    let bones = 0
    let roots = 0
    view?.scene.traverseVisible((object: Object3D) => {
      if (!('isBone' in object)) return
      const isRoot = !(object.parent && 'isBone' in object.parent)
      joint.setFromMatrixPosition(object.matrixWorld)
      if (isRoot) roots++
      else draw.line(parent.setFromMatrixPosition(object.parent!.matrixWorld), joint, BONE.swatch)
      draw.point(joint, isRoot ? ROOT.swatch : BONE.swatch)
      if (named && givenName(object)) draw.text(joint, givenName(object), theme.text)
      bones++
    })
    if (!view) ui.status('no scene was rendered')
    ui.value('skeletons', view && roots, ROOT)
    ui.value('bones', view && bones, BONE)
    named = ui.toggle('names', named)
  }
}
