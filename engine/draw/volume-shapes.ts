import { Box3, type Object3D, Vector3 } from 'three'
import type { ColorInput } from './color.ts'
import { CALL_BUDGET, treeBounds } from '../bounds/object-bounds.ts'
import { Placement, type Quat, type Vec3 } from './placement.ts'
import type { Stroke } from './stroke.ts'
import {
  BOX,
  CAPSULE,
  CIRCLE,
  CONE,
  CROSS,
  CYLINDER,
  FILLED_BOX,
  FILLED_TRIANGLE,
  PLANE,
  SPHERE,
} from './unit-wires.ts'

const at = new Placement()
const extent = new Box3()
const middle = new Vector3()
const span = new Vector3()

function sized(center: Vec3, size: Vec3 | number): Placement {
  return typeof size === 'number' ? at.at(center).uniform(size) : at.at(center).scale(size)
}

export function box(stroke: Stroke, center: Vec3, size: Vec3 | number, color: ColorInput): void {
  if (stroke.boxes.prepare() && stroke.boxes.put(center, size, color)) return
  stroke.put(BOX, sized(center, size), color, stroke.lineStyle)
}

export function orientedBox(
  stroke: Stroke,
  center: Vec3,
  size: Vec3 | number,
  rotation: Quat,
  color: ColorInput,
): void {
  stroke.put(BOX, sized(center, size).rotate(rotation), color, stroke.lineStyle)
}

function boundsInView({ store }: Stroke, object: Object3D): Box3 {
  const view = store.viewpoint?.()
  return treeBounds(object, extent, { view, layers: view?.layers, budget: CALL_BUDGET })
}

export function bounds(stroke: Stroke, object: Object3D | Box3, color: ColorInput): void {
  const found = 'isBox3' in object ? object : boundsInView(stroke, object)
  if (found.isEmpty()) return
  sized(found.getCenter(middle), found.getSize(span))
  if (found === object) stroke.put(BOX, at, color, stroke.lineStyle)
  else stroke.putInWorld(BOX, at, color, stroke.lineStyle)
}

export function sphere(stroke: Stroke, center: Vec3, radius: number, color: ColorInput): void {
  stroke.put(SPHERE, at.at(center).uniform(radius), color, stroke.lineStyle)
}

export function circle(stroke: Stroke, center: Vec3, normal: Vec3, radius: number, color: ColorInput): void {
  stroke.put(CIRCLE, at.at(center).scale(normal).alignToScale().uniform(radius), color, stroke.lineStyle)
}

export function capsule(stroke: Stroke, a: Vec3, b: Vec3, radius: number, color: ColorInput): void {
  stroke.put(CAPSULE, at.between(a, b).uniform(radius), color, stroke.lineStyle)
}

export function cylinder(stroke: Stroke, a: Vec3, b: Vec3, radius: number, color: ColorInput): void {
  at.between(a, b).uniform(radius)
  at.scaleY = at.stretch
  stroke.put(CYLINDER, at, color, stroke.lineStyle)
}

export function cone(stroke: Stroke, base: Vec3, tip: Vec3, radius: number, color: ColorInput): void {
  at.between(base, tip).uniform(radius)
  at.scaleY = at.stretch
  stroke.put(CONE, at, color, stroke.lineStyle)
}

export function cross(stroke: Stroke, center: Vec3, size: number, color: ColorInput): void {
  stroke.put(CROSS, sized(center, size), color, stroke.lineStyle)
}

export function plane(stroke: Stroke, center: Vec3, normal: Vec3, size: number, color: ColorInput): void {
  stroke.put(PLANE, at.at(center).scale(normal).alignToScale().uniform(size), color, stroke.lineStyle)
}

export function filledBox(stroke: Stroke, center: Vec3, size: Vec3 | number, color: ColorInput): void {
  stroke.put(FILLED_BOX, sized(center, size), color, stroke.lineStyle)
}

export function filledTriangle(stroke: Stroke, a: Vec3, b: Vec3, c: Vec3, color: ColorInput): void {
  stroke.put(FILLED_TRIANGLE, at.triangle(a, b, c), color, stroke.lineStyle)
}
