import { type Camera, type Object3D, type PerspectiveCamera, Vector3 } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { numberText } from '../../ui/row-cursor.ts'
import { theme } from '../../ui/theme.ts'

const MAX_ROWS = 12
const at = new Vector3()

function lensOf(camera: Camera): string {
  const { fov, near, far } = camera as Partial<PerspectiveCamera>
  const range = near === undefined || far === undefined ? '' : `, ${numberText(near, -1)} to ${numberText(far, -1)}`
  return `${fov === undefined ? 'ortho' : `${Math.round(Math.abs(fov))}°`}${range}`
}

/** The cameras in the scene, and those that drew it in the last frame. */
export function camerasPanel(draw: Pen, views: ViewPicker): (ui: PanelUi) => void {
  const pen = draw.pen({ width: 1.5 })
  return (ui): void => {
    const { main } = views
    if (!main) {
      ui.status('no scene was rendered')
      return
    }
    const cameras = new Set(views.all.filter(({ scene }) => scene === main.scene).map(({ camera }) => camera))
    main.scene.traverse((object: Object3D) => {
      // Skip a cube camera's six cameras, whose frustums would hide each other.
      if ('isCamera' in object && object.parent?.type !== 'CubeCamera') cameras.add(object as Camera)
    })
    cameras.delete(main.camera)
    ui.status(cameras.size + 1)
    ui.value(`${givenName(main.camera) || 'main'} (this view)`, lensOf(main.camera))
    Array.from(cameras).forEach((camera, i) => {
      const rgb = theme.series[i % theme.series.length]
      const name = givenName(camera) || `camera ${i + 1}`
      if (i < MAX_ROWS) ui.value(name, lensOf(camera), { swatch: rgb })
      pen.frustum(camera, rgb)
      pen.text(at.setFromMatrixPosition(camera.matrixWorld), name, rgb)
    })
    if (cameras.size > MAX_ROWS) ui.text(`and ${cameras.size - MAX_ROWS} more`, theme.dim)
  }
}
