// Shapes that are made of separate segments. Each is stored whole or not at all.
import { type Camera, Matrix4, Vector3, WebGPUCoordinateSystem } from 'three'
import type { ColorInput } from './color.ts'
import { Placement, type Vec3 } from './placement.ts'
import type { Stroke } from './stroke.ts'
import { BOX, SEGMENT } from './unit-wires.ts'
import { CIRCLE_SEGMENTS, VERTEX_FLOATS } from './wire.ts'
import { upcomingWorldMatrix } from '../bounds/world-matrix.ts'

const MAX_GRID_CELLS = 1000
const at = new Placement()
const a = new Vector3()
const b = new Vector3()
const axis = new Vector3()
const world = new Matrix4()

/** Sets `out` to end 0 or 1 of segment `i`. */
export type EndOf = (out: Vector3, i: number, end: number) => Vector3

export function putSegments(
  stroke: Stroke,
  count: number,
  endOf: EndOf,
  matrix: Matrix4 | null,
  color: ColorInput,
): void {
  const place = (i: number): Placement => {
    endOf(a, i, 0)
    endOf(b, i, 1)
    return matrix ? at.at(a.applyMatrix4(matrix)).towards(b.applyMatrix4(matrix)) : at.at(a).towards(b)
  }
  let finite = !Number.isNaN(count)
  for (let i = 0; finite && i < count; i++) finite = place(i).finite
  if (count <= 0 || !stroke.store.fits(stroke.lifetime, count, finite)) return
  const rgb = stroke.rgb(color)
  for (let i = 0; i < count; i++) {
    // A segment does not need `stretch`, so it holds the segment's index, which lets dashes continue across segments.
    place(i)
    at.stretch = i
    stroke.putInWorld(SEGMENT, at, rgb, stroke.lineStyle)
  }
}

export function polyline(stroke: Stroke, points: readonly Vec3[], color: ColorInput): void {
  putSegments(stroke, points.length - 1, (out, i, end) => out.copy(points[i + end]), stroke.matrix, color)
}

export function arc(stroke: Stroke, center: Vec3, normal: Vec3, start: Vec3, radians: number, color: ColorInput): void {
  const angle = Math.max(-2 * Math.PI, Math.min(radians, 2 * Math.PI))
  const count = Math.ceil((Math.abs(angle) / (2 * Math.PI)) * CIRCLE_SEGMENTS)
  axis.copy(normal).normalize()
  const endOf: EndOf = (out, i, end) =>
    out
      .copy(start)
      .applyAxisAngle(axis, (angle * (i + end)) / count)
      .add(center)
  putSegments(stroke, count, endOf, stroke.matrix, color)
}

export function grid(stroke: Stroke, center: Vec3, size: number, cells: number, color: ColorInput): void {
  if (!(Number.isInteger(cells) && cells >= 1 && cells <= MAX_GRID_CELLS))
    throw new RangeError(`cells takes a whole number from 1 to ${MAX_GRID_CELLS}, got ${cells}`)
  const endOf: EndOf = (out, i, end) => {
    const across = ((i >> 1) / cells - 0.5) * size
    const along = (end - 0.5) * size
    return (i & 1 ? out.set(across, 0, along) : out.set(along, 0, across)).add(center)
  }
  putSegments(stroke, 2 * (cells + 1), endOf, stroke.matrix, color)
}

export function frustum(stroke: Stroke, camera: Camera, color: ColorInput): void {
  // Reversed depth runs from 1 to 0, WebGPU's from 0 to 1, and WebGL's from -1 to 1.
  const reversed = (camera as { reversedDepth?: boolean }).reversedDepth
  const fromZero = camera.coordinateSystem === WebGPUCoordinateSystem
  const endOf: EndOf = (out, i, end) => {
    out.fromArray(BOX.edges, (2 * i + end) * VERTEX_FLOATS).multiplyScalar(2)
    if (reversed) out.z = (1 - out.z) / 2
    else if (fromZero) out.z = (1 + out.z) / 2
    return out.applyMatrix4(camera.projectionMatrixInverse)
  }
  putSegments(stroke, BOX.edgeCount, endOf, upcomingWorldMatrix(camera, world), color)
}

/** `timed` is the pen's stroke, or a copy of it that has `seconds`. */
export function trail(_: Stroke, timed: Stroke, id: object | string | number, position: Vec3, color: ColorInput): void {
  const { store, matrix } = timed
  const end = store.trails.endOf(id)
  a.copy(position)
  if (matrix) a.applyMatrix4(matrix)
  // If the last position is older than the trail's lifetime, a new trail starts here.
  if (store.time - end.seconds <= timed.seconds && !a.equals(end.position)) {
    at.at(end.position).towards(a)
    at.stretch = end.pieces++ % 1024
    timed.putInWorld(SEGMENT, at, color, timed.lineStyle)
  }
  end.position.copy(a)
  end.seconds = store.time
}
