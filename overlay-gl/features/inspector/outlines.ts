import { Box3, type Mesh, Vector3 } from 'three'
import { pickOfSelection } from '../../../engine/devtools/selection.ts'
import { instanceBounds } from '../../../engine/draw/object-bounds.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import { labelOf, rowWithId } from '../../../engine/devtools/tree-rows.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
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

/** Outlines the hovered and the selected node in edit mode, and marks entities that only the scrubbed frame has. */
export function drawOutlines(draw: Pen, canvas: HTMLCanvasElement, pixelRatio: number): void {
  const { editing, hoveredId, selectedId, screenRects } = devtools.getState()
  const subject = subjectIfAny()
  if (!editing || !subject) return
  for (const [id, color] of [
    [hoveredId === selectedId ? null : hoveredId, theme.text],
    [selectedId, theme.accent],
  ] as const) {
    const row = id === null ? undefined : rowWithId(id)
    const node = row?.node.kind === 'behaviour' ? row.parent!.node : row?.node
    const object = node && subject.objectOf(node.id)
    if (!object) continue
    const outline = outlineInFrame(object).box
    if (outline) draw.bounds(outline, color)
    const rect = screenRects[node.id]
    if (!rect) continue
    const picture = pictureBox(canvas)
    const x = ((rect.x - picture.x) * canvas.width) / picture.width / pixelRatio
    const y = ((rect.y - picture.y) * canvas.height) / picture.height / pixelRatio
    if (y > theme.cellHeight) draw.screenText(Math.max(x, 0), y - theme.cellHeight - 2, labelOf(node), color)
  }
  outlineInstance(draw)
  for (const ghost of subject.timeline?.ghosts.slice(0, MAX_GHOSTS) ?? []) {
    draw.sphere(ghost, 0.4, theme.warning)
    draw.text(ghost, `#${ghost.id}`, theme.warning)
  }
}
