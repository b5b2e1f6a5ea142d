import { Vector3 } from 'three'
import type { ColorInput } from './color.ts'
import { Placement, type Quat, type Vec3 } from './placement.ts'
import type { Stroke } from './stroke.ts'
import { transformSegment } from './transform.ts'
import { ARROW, SEGMENT } from './unit-wires.ts'

const at = new Placement()
const axis = new Vector3()
export const AXIS_COLORS = [0xff4d4d, 0x4dff4d, 0x4d8dff]

export function line(stroke: Stroke, a: Vec3, b: Vec3, color: ColorInput): void {
  stroke.put(SEGMENT, at.at(a).towards(b), color, stroke.lineStyle)
}

export function segments(stroke: Stroke, positions: ArrayLike<number>, color: ColorInput): void {
  const count = Math.floor(positions.length / 6)
  if (count * 6 !== positions.length) {
    stroke.store.problem = `draw.segments takes six numbers a segment, got an array of ${positions.length}`
  }
  const rgb = stroke.rgb(color)
  const { matrix } = stroke
  at.at(axis.set(0, 0, 0))
  for (let n = 0; n < count; n++) {
    const i = n * 6
    at.x = positions[i]
    at.y = positions[i + 1]
    at.z = positions[i + 2]
    at.scaleX = positions[i + 3] - at.x
    at.scaleY = positions[i + 4] - at.y
    at.scaleZ = positions[i + 5] - at.z
    if (matrix) transformSegment(at, matrix)
    stroke.putInWorld(SEGMENT, at, rgb, stroke.lineStyle)
    if (stroke.store.full) {
      stroke.store.dropOverCap(stroke.lifetime, count - n - 1)
      return
    }
  }
}

export function ray(stroke: Stroke, origin: Vec3, direction: Vec3, color: ColorInput): void {
  stroke.put(SEGMENT, at.at(origin).scale(direction), color, stroke.lineStyle)
}

export function arrow(stroke: Stroke, from: Vec3, to: Vec3, color: ColorInput): void {
  at.at(from).towards(to).alignToScale()
  const headLength = at.stretch * 0.2
  at.scaleX = headLength
  at.scaleY = headLength
  at.scaleZ = headLength
  stroke.put(ARROW, at, color, stroke.lineStyle)
}

export function point(stroke: Stroke, position: Vec3, color: ColorInput): void {
  stroke.put(SEGMENT, at.at(position).uniform(0), color, stroke.dotStyle)
}

export function axes(stroke: Stroke, position: Vec3, rotation: Quat | undefined, length: number): void {
  for (let i = 0; i < 3; i++) {
    at.at(position).scale(axis.set(0, 0, 0).setComponent(i, length))
    if (rotation) at.rotate(rotation)
    stroke.put(SEGMENT, at, AXIS_COLORS[i], stroke.lineStyle)
  }
}

export function text(stroke: Stroke, position: Vec3, content: string | number, color: ColorInput): void {
  stroke.label(at.at(position).uniform(0), content, color, false)
}

export function screenText(stroke: Stroke, x: number, y: number, content: string | number, color: ColorInput): void {
  stroke.label(at.at(axis.set(x, y, 0)).uniform(0), content, color, true)
}
