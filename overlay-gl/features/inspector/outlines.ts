import { Box3, type Mesh, type Object3D, Vector3 } from 'three'
import { pickOfSelection } from '../../../engine/devtools/selection.ts'
import { instanceBounds } from '../../../engine/bounds/object-bounds.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import { labelOf, rowWithId } from '../../../engine/devtools/tree-rows.ts'
import { overlayLink, stage, subject, subjectIfAny } from '../../../engine/devtools/current.ts'
import { lookBack } from '../../../engine/devtools/look-back.ts'
import { outlineOf } from '../../../engine/devtools/on-screen.ts'
import { outlineInFrame } from '../../../engine/devtools/frame.ts'
import { pictureBox } from '../../../engine/base/picture-box.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import { theme } from '../../ui/theme.ts'

const MAX_GHOSTS = 100

const box = new Box3()
const top = new Vector3()

function outlineInstance(draw: Pen): void {
  const { object, instance = null } = pickOfSelection() ?? {}
  if (instance === null || instanceBounds(object as Mesh, instance, box).isEmpty()) return
  draw.bounds(box, theme.warning)
  draw.text(box.getCenter(top).setY(box.max.y), `instance ${instance}`, theme.warning)
}

function isDrawn(object: Object3D): boolean {
  const scenes = stage()?.scenes ?? []
  let up = object
  while (!scenes.includes(up) && up.parent?.children.includes(up)) up = up.parent
  return scenes.includes(up)
}

/** With `past`, the scene holds a recorded frame, which the store has not measured and which may lack the object. */
function outlineRows(draw: Pen, canvas: HTMLCanvasElement, pixelRatio: number, past: boolean): void {
  const { hoveredId, selectedId, screenRects } = devtools.getState()
  for (const [id, color] of [
    [hoveredId === selectedId ? null : hoveredId, theme.text],
    [selectedId, theme.accent],
  ] as const) {
    const row = id === null ? undefined : rowWithId(id)
    const node = row?.node.kind === 'behaviour' ? row.parent!.node : row?.node
    const object = node && subject().objectOf(node.id)
    if (!object || (past && !isDrawn(object))) continue
    const outline = past ? outlineOf(object, stage(), true, overlayLink()!.golden) : outlineInFrame(object)
    if (outline.box) draw.bounds(outline.box, color)
    const rect = past ? outline.rect : screenRects[node.id]
    if (!rect) continue
    const picture = pictureBox(canvas)
    const x = ((rect.x - picture.x) * canvas.width) / picture.width / pixelRatio
    const y = ((rect.y - picture.y) * canvas.height) / picture.height / pixelRatio
    if (y > theme.cellHeight) draw.screenText(Math.max(x, 0), y - theme.cellHeight - 2, labelOf(node), color)
  }
  outlineInstance(draw)
}

/** Outlines the hovered and the selected node in edit mode, and marks entities that only the scrubbed frame has. */
export function drawOutlines(draw: Pen, canvas: HTMLCanvasElement, pixelRatio: number): void {
  if (!devtools.getState().editing || !subjectIfAny()) return
  outlineRows(draw, canvas, pixelRatio, lookBack()?.scrubbing ?? false)
  for (const ghost of subject().timeline?.ghosts.slice(0, MAX_GHOSTS) ?? []) {
    draw.sphere(ghost, 0.4, theme.warning)
    draw.text(ghost, `#${ghost.id}`, theme.warning)
  }
}
