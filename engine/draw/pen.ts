import type { Box3, BufferGeometry, Camera, Mesh, Object3D } from 'three'
import type { BoxWriter } from './box-writer.ts'
import * as bulk from './bulk-shapes.ts'
import type { ColorsInput } from './bulk-shapes.ts'
import type { ColorInput } from './color.ts'
import * as lines from './line-shapes.ts'
import * as paths from './path-shapes.ts'
import type { Quat, Vec3 } from './placement.ts'
import { type PenOptions, Stroke } from './stroke.ts'
import * as volumes from './volume-shapes.ts'
import { wireMesh } from './wire-mesh.ts'

const WHITE = 0xffffff
const TRAIL_SECONDS = 2

/**
 * The drawing calls. Geometry comes first, in world units, and is copied at the call; colour comes last.
 * No call throws, and with no overlay attached each returns at once.
 */
export class Pen {
  readonly #stroke: Stroke
  readonly #boxes: BoxWriter
  #trailStroke: Stroke | undefined

  /** @internal */
  constructor(stroke: Stroke) {
    this.#stroke = stroke
    this.#boxes = stroke.boxes
  }

  /**
   * A pen with the same calls and other settings. What is left out comes from this pen.
   * @example draw.pen({ channel: 'combat', width: 4, seconds: 2 }).line(a, b, 'red')
   */
  pen(options: PenOptions): Pen {
    return new Pen(new Stroke(this.#stroke.store, { ...this.#stroke.options, ...options }))
  }

  /** @example draw.line(a, b, 0x00ff00) */
  line(a: Vec3, b: Vec3, color: ColorInput = WHITE): void {
    this.#call(lines.line, 'line', a, b, color)
  }

  /**
   * Many lines at once: x, y, z of one end, then of the other.
   * @example draw.segments(new Float32Array([0, 0, 0, 1, 1, 1]), 'orange')
   */
  segments(positions: ArrayLike<number>, color: ColorInput = WHITE): void {
    this.#call(lines.segments, 'segments', positions, color)
  }

  /**
   * A line from `origin` to `origin + direction`: the direction's length is the ray's.
   * @example draw.ray(a, { x: 0, y: -2, z: 0 }, 0xffff00)
   */
  ray(origin: Vec3, direction: Vec3, color: ColorInput = WHITE): void {
    this.#call(lines.ray, 'ray', origin, direction, color)
  }

  /** @example draw.arrow(a, b, 0x5cc8ff) */
  arrow(from: Vec3, to: Vec3, color: ColorInput = WHITE): void {
    this.#call(lines.arrow, 'arrow', from, to, color)
  }

  /**
   * A dot, 5 pixels wider than the pen.
   * @example draw.point(a, 'red')
   */
  point(position: Vec3, color: ColorInput = WHITE): void {
    this.#call(lines.point, 'point', position, color)
  }

  /**
   * Many dots at once. `positions` has x, y and z for each. `count` draws only the first so many.
   * @example draw.points(new Float32Array([0, 0, 0, 1, 1, 1]), 'red')
   */
  points(positions: ArrayLike<number>, color: ColorsInput = WHITE, count?: number): void {
    this.#call(bulk.points, 'points', positions, color, count)
  }

  /**
   * X in red, Y in green and Z in blue.
   * @example draw.axes(mesh.position, mesh.quaternion, 0.5)
   */
  axes(position: Vec3, rotation?: Quat, length = 1): void {
    this.#call(lines.axes, 'axes', position, rotation, length)
  }

  /**
   * `size` is the full edge lengths, or one number for a cube.
   * @example draw.box(a, { x: 1, y: 2, z: 1 }, 0x00ff00)
   */
  box(center: Vec3, size: Vec3 | number, color: ColorInput = WHITE): void {
    if (!this.#boxes.put(center, size, color)) this.#call(volumes.box, 'box', center, size, color)
  }

  /** @example draw.orientedBox(mesh.position, mesh.scale, mesh.quaternion, 0x00ff00) */
  orientedBox(center: Vec3, size: Vec3 | number, rotation: Quat, color: ColorInput = WHITE): void {
    this.#call(volumes.orientedBox, 'orientedBox', center, size, rotation, color)
  }

  /**
   * Many boxes at once. `centers` has x, y and z for each, and so has `size` if it is an array.
   * @example draw.boxes(new Float32Array([0, 0, 0, 2, 0, 0]), 1, new Uint32Array([0xff0000, 0x00ff00]))
   */
  boxes(
    centers: ArrayLike<number>,
    size: ArrayLike<number> | Vec3 | number,
    color: ColorsInput = WHITE,
    count?: number,
  ): void {
    this.#call(bulk.boxes, 'boxes', centers, size, color, count)
  }

  /**
   * The same as `boxes`, with a quaternion's x, y, z and w for each.
   * @example draw.orientedBoxes(new Float32Array([0, 0, 0]), 1, new Float32Array([0, 0.6, 0, 0.8]), 0x00ff00)
   */
  orientedBoxes(
    centers: ArrayLike<number>,
    size: ArrayLike<number> | Vec3 | number,
    rotations: ArrayLike<number>,
    color: ColorsInput = WHITE,
    count?: number,
  ): void {
    this.#call(bulk.orientedBoxes, 'orientedBoxes', centers, size, rotations, color, count)
  }

  /**
   * The world box around an object and its visible descendants, as they stand now. Or a Box3.
   * @example draw.bounds(mesh, 0x00ff00)
   */
  bounds(object: Object3D | Box3, color: ColorInput = WHITE): void {
    this.#call(volumes.bounds, 'bounds', object, color)
  }

  /** @example draw.sphere(a, 0.5, 0xff00ff) */
  sphere(center: Vec3, radius: number, color: ColorInput = WHITE): void {
    this.#call(volumes.sphere, 'sphere', center, radius, color)
  }

  /**
   * Many spheres at once. `centers` has x, y and z for each, and `radius` is one number for all or one for each.
   * @example draw.spheres(new Float32Array([0, 0, 0, 2, 0, 0]), new Float32Array([0.5, 1]), 0xff00ff)
   */
  spheres(
    centers: ArrayLike<number>,
    radius: ArrayLike<number> | number,
    color: ColorsInput = WHITE,
    count?: number,
  ): void {
    this.#call(bulk.spheres, 'spheres', centers, radius, color, count)
  }

  /** @example draw.circle(a, { x: 0, y: 1, z: 0 }, 2, 0xffffff) */
  circle(center: Vec3, normal: Vec3, radius: number, color: ColorInput = WHITE): void {
    this.#call(volumes.circle, 'circle', center, normal, radius, color)
  }

  /**
   * `a` and `b` are the centres of the caps.
   * @example draw.capsule(a, b, 0.4, 0x4c8dff)
   */
  capsule(a: Vec3, b: Vec3, radius: number, color: ColorInput = WHITE): void {
    this.#call(volumes.capsule, 'capsule', a, b, radius, color)
  }

  /** @example draw.cylinder(a, b, 0.4, 0x4c8dff) */
  cylinder(a: Vec3, b: Vec3, radius: number, color: ColorInput = WHITE): void {
    this.#call(volumes.cylinder, 'cylinder', a, b, radius, color)
  }

  /** @example draw.cone(a, b, 0.4, 0xffd23d) */
  cone(base: Vec3, tip: Vec3, radius: number, color: ColorInput = WHITE): void {
    this.#call(volumes.cone, 'cone', base, tip, radius, color)
  }

  /** @example draw.polyline([a, b, { x: 0, y: 3, z: 0 }], 'cyan') */
  polyline(points: readonly Vec3[], color: ColorInput = WHITE): void {
    this.#call(paths.polyline, 'polyline', points, color)
  }

  /**
   * Starts at `center + start`, and turns about `normal` by the right-hand rule.
   * @example draw.arc(a, { x: 0, y: 1, z: 0 }, { x: 2, y: 0, z: 0 }, Math.PI / 2, 'orange')
   */
  arc(center: Vec3, normal: Vec3, start: Vec3, radians: number, color: ColorInput = WHITE): void {
    this.#call(paths.arc, 'arc', center, normal, start, radians, color)
  }

  /**
   * A level square of `cells` × `cells`, with sides of `size`.
   * @example draw.grid(a, 10, 10, 0x8b98a5)
   */
  grid(center: Vec3, size: number, cells: number, color: ColorInput = WHITE): void {
    this.#call(paths.grid, 'grid', center, size, cells, color)
  }

  /**
   * A square with sides of `size`, and an arrow along its normal.
   * @example draw.plane(a, { x: 0, y: 1, z: 1 }, 2, 0x57d98a)
   */
  plane(center: Vec3, normal: Vec3, size: number, color: ColorInput = WHITE): void {
    this.#call(volumes.plane, 'plane', center, normal, size, color)
  }

  /**
   * What a camera sees, from its near plane to its far one.
   * @example draw.frustum(camera, 0xffd23d)
   */
  frustum(camera: Camera, color: ColorInput = WHITE): void {
    this.#call(paths.frustum, 'frustum', camera, color)
  }

  /**
   * Three lines of length `size`, along the axes.
   * @example draw.cross(a, 0.5, 'red')
   */
  cross(center: Vec3, size: number, color: ColorInput = WHITE): void {
    this.#call(volumes.cross, 'cross', center, size, color)
  }

  /**
   * The edges of a mesh as it is posed now, or of a geometry in the pen's space. Over 20,000 triangles, its bounds.
   * @example draw.wireMesh(mesh, 0x5cc8ff)
   */
  wireMesh(source: Mesh | BufferGeometry, color: ColorInput = WHITE): void {
    this.#call(wireMesh, 'wireMesh', source, color)
  }

  /**
   * Filled at 30% of the pen's opacity, with no outline.
   * @example draw.filledTriangle(a, b, { x: 0, y: 3, z: 0 }, 'red')
   */
  filledTriangle(a: Vec3, b: Vec3, c: Vec3, color: ColorInput = WHITE): void {
    this.#call(volumes.filledTriangle, 'filledTriangle', a, b, c, color)
  }

  /** @example draw.filledBox(a, 1, 0xffd23d) */
  filledBox(center: Vec3, size: Vec3 | number, color: ColorInput = WHITE): void {
    this.#call(volumes.filledBox, 'filledBox', center, size, color)
  }

  /**
   * Joins `position` to the last one given for `id`. Each piece stays for the pen's `seconds`, or else for two.
   * @example draw.trail(mesh, mesh.position, 'orange')
   */
  trail(id: object | string | number, position: Vec3, color: ColorInput = WHITE): void {
    const stroke = this.#stroke
    if (!stroke.store.active) return
    this.#trailStroke ??=
      stroke.seconds >= 0 ? stroke : new Stroke(stroke.store, { ...stroke.options, seconds: TRAIL_SECONDS })
    this.#call(paths.trail, 'trail', this.#trailStroke, id, position, color)
  }

  /**
   * A label centred on a point of the world, the same size at any distance.
   * @example draw.text(a, 'hp 40', 0xffffff)
   */
  text(position: Vec3, text: string | number, color: ColorInput = WHITE): void {
    this.#call(lines.text, 'text', position, text, color)
  }

  /**
   * A label whose top left is `x`, `y` CSS pixels from the canvas's top left.
   * @example draw.screenText(300, 8, 'wave 3', 0xffc24d)
   */
  screenText(x: number, y: number, text: string | number, color: ColorInput = WHITE): void {
    this.#call(lines.screenText, 'screenText', x, y, text, color)
  }

  #call<A, B, C, D, E>(
    shape: (stroke: Stroke, a: A, b: B, c: C, d: D, e: E) => void,
    name: string,
    a: A,
    b?: B,
    c?: C,
    d?: D,
    e?: E,
  ): void {
    const stroke = this.#stroke
    if (!stroke.store.active) return
    try {
      shape(stroke, a, b as B, c as C, d as D, e as E)
    } catch (error) {
      stroke.fail(name, error)
    }
  }
}
