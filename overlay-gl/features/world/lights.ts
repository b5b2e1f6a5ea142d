import {
  type DirectionalLight,
  type Light,
  type Object3D,
  type PointLight,
  type RectAreaLight,
  type SpotLight,
  Vector3,
} from 'three'
import { givenName } from '../../../engine/base/text.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import type { View } from '../../paint/view.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const MAX_ROWS = 12
const MARK_SIZE = 0.4
const from = new Vector3()
const to = new Vector3()
const scratch = new Vector3()
const corners = [from, to, new Vector3(), new Vector3()]

/** A light's colour at full brightness, so that a dark one shows. */
function colorOf({ color }: Light): number {
  const most = Math.max(color.r, color.g, color.b)
  return most > 0
    ? color
        .clone()
        .multiplyScalar(1 / most)
        .getHex()
    : theme.dim
}

function drawLight(pen: Pen, dashed: Pen, light: Light, rgb: number): void {
  from.setFromMatrixPosition(light.matrixWorld)
  if ('isRectAreaLight' in light) {
    const { width, height } = light as RectAreaLight
    pen.arrow(from, to.set(0, 0, -1).applyMatrix4(light.matrixWorld), rgb)
    corners.forEach((corner, i) =>
      corner.set((i % 3 ? 0.5 : -0.5) * width, (i < 2 ? 0.5 : -0.5) * height, 0).applyMatrix4(light.matrixWorld),
    )
    pen.polyline([...corners, corners[0]], rgb)
    return
  }
  pen.cross(from, MARK_SIZE, rgb)
  if ('isPointLight' in light) {
    dashed.sphere(from, (light as PointLight).distance || MARK_SIZE, rgb)
    return
  }
  const { target, shadow, castShadow } = light as DirectionalLight
  to.setFromMatrixPosition(target.matrixWorld)
  if ('isSpotLight' in light) {
    const { distance, angle } = light as SpotLight
    const reach = distance || from.distanceTo(to)
    pen.cone(
      scratch
        .subVectors(to, from)
        .setLength(reach * Math.cos(angle))
        .add(from),
      from,
      reach * Math.sin(angle),
      rgb,
    )
  } else {
    pen.arrow(from, to, rgb)
    if (castShadow) dashed.frustum(shadow.camera, rgb)
  }
}

export function lightsPanel(draw: Pen, mainView: () => View | null): (ui: PanelUi) => void {
  const pen = draw.pen({ width: 1.5 })
  const dashed = draw.pen({ width: 1, dash: 5 })
  return (ui) => {
    const view = mainView()
    let count = 0
    view?.scene.traverseVisible((object: Object3D) => {
      if (!('isLight' in object) || !(object.layers.mask & view.layers)) return
      const light = object as Light
      const rgb = colorOf(light)
      const name = givenName(light) || light.type.replace(/Light$/, '').toLowerCase()
      count++
      if (count <= MAX_ROWS) ui.value(light.castShadow ? `${name}, shadows` : name, light.intensity, { swatch: rgb })
      // Ambient and hemisphere lights, and probes, have no position to draw.
      if (!('target' in light || 'distance' in light || 'isRectAreaLight' in light)) return
      pen.text(scratch.setFromMatrixPosition(light.matrixWorld).setY(scratch.y + MARK_SIZE), name, rgb)
      drawLight(pen, dashed, light, rgb)
    })
    ui.status(view ? count : 'no scene was rendered')
    if (count > MAX_ROWS) ui.text(`and ${count - MAX_ROWS} more`, theme.dim)
  }
}
