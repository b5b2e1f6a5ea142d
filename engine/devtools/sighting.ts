import {
  BackSide,
  Box2,
  Box3,
  type Camera,
  DoubleSide,
  Frustum,
  type Material,
  Matrix4,
  type Mesh,
  Plane,
  Triangle,
  Vector2,
  Vector3,
} from 'three'
import { eachInstance, partOf, type Survey } from '../bounds/drawn-parts.ts'
import { eachIn, isReadable } from '../bounds/geometry-bounds.ts'
import { instanceCount } from '../bounds/instances.ts'
import { clippingGroupsOf } from '../bounds/node-materials.ts'
import { affords, INSTANCE_COST, meshBounds } from '../bounds/object-bounds.ts'
import { outerBox, type Part, worldVertex } from '../bounds/part.ts'
import { addWidth, isWide, type Sized, type Viewpoint } from '../bounds/viewpoint.ts'
import { clip, cornersOf, isBehind, sidesOf } from './clipping.ts'
import { type Miss, MISS } from './misses.ts'

const MOST_TELLING_FIRST = [
  MISS.backFaces,
  MISS.frontFaces,
  MISS.clipped,
  MISS.far,
  MISS.near,
  MISS.outside,
  MISS.behind,
  MISS.edgeOn,
  MISS.noArea,
  MISS.notFinite,
]

/** Clipping a point or a wide segment costs this many vertices. */
const WIDE_COST = 16

const box = new Box3()
const edge = new Plane()
const triangle = new Triangle()
const normal = new Vector3()
const point = new Vector3()
const flat = new Vector2()

/** Half the size of a point, or of a wide line, at a place in the world. The viewport is 2 high. */
function screenRadius(mesh: Mesh, at: Vector3, view: Viewpoint): number {
  const { size = 0, linewidth = 0, sizeAttenuation, worldUnits } = mesh.material as Sized
  const { elements } = view.projection
  const depth = elements[11] === 0 ? null : -point.copy(at).applyMatrix4(view.viewMatrix).z
  if (worldUnits) return ((linewidth / 2) * Math.abs(elements[5])) / (depth ?? 1)
  if (!('isPoints' in mesh)) return linewidth / view.height
  if (view.sizesPoints === false) return 1 / view.height
  return (sizeAttenuation && depth !== null ? (size * view.canvasHeight) / 2 / depth : size) / view.height
}

/** Gathers what one camera sees of some objects. */
export class Sighting {
  /** In normalized device coordinates. */
  readonly rect = new Box2()
  readonly frustum = new Frustum()
  readonly #misses = new Set<Miss>()
  readonly #toClip = new Matrix4()
  readonly #eye = new Vector3()
  readonly #forward = new Vector3()
  readonly #survey: Survey & { view: Viewpoint }
  /** Each plane that cuts, with what to say of things behind it. */
  readonly #planes: [Plane, Miss][]
  readonly #clipsLocally: boolean
  readonly #flips: boolean
  /** Those of the groups around the object that is being added. */
  #groupPlanes: Plane[] = []

  constructor(camera: Camera, survey: Survey & { view: Viewpoint }, clipping: readonly Plane[], clipsLocally: boolean) {
    this.#survey = survey
    this.#clipsLocally = clipsLocally
    this.#toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    this.frustum.setFromProjectionMatrix(this.#toClip, camera.coordinateSystem, camera.reversedDepth)
    const [right, left, bottom, top, far, near] = this.frustum.planes
    this.#planes = [
      [near, MISS.near],
      ...[right, left, bottom, top].map((side): [Plane, Miss] => [side, MISS.outside]),
      [far, MISS.far],
      ...clipping.map((plane): [Plane, Miss] => [plane, MISS.clipped]),
    ]
    const world = camera.matrixWorldInverse.clone().invert()
    this.#flips = world.determinant() * camera.projectionMatrix.elements[0] * camera.projectionMatrix.elements[5] < 0
    this.#eye.setFromMatrixPosition(world)
    this.#forward.setFromMatrixColumn(world, 2).negate()
  }

  /** Why nothing that was added is seen. */
  get miss(): Miss | undefined {
    return MOST_TELLING_FIRST.find((each) => this.#misses.has(each))
  }

  /** Adds an object primitive by primitive, and by boxes once the survey's budget is spent. */
  addObject(mesh: Mesh, matrixWorld: Matrix4): void {
    const survey = this.#survey
    const part = partOf(mesh, matrixWorld, survey)
    if (!part) return
    this.#groupPlanes = clippingGroupsOf(mesh).flatMap((group) => (group.clipIntersection ? [] : group.clippingPlanes))
    const instances = instanceCount(mesh)
    if (instances < 0) this.#addPart(part, matrixWorld)
    else if (instances === 0 || instances * INSTANCE_COST > survey.budget) {
      this.addBox(meshBounds(mesh, matrixWorld, box, survey))
    } else {
      survey.budget -= instances * INSTANCE_COST
      eachInstance(part, (instance) => this.#addPart(instance, matrixWorld))
    }
  }

  addBox(world: Box3, material?: Material): void {
    if (world.isEmpty()) return
    const corners = cornersOf(world)
    const cutting = this.#cutting(corners, material)
    if (cutting.length === 0) this.#see(corners)
    else if (!this.#isCutAway(corners, cutting)) {
      for (const side of sidesOf(corners)) this.#see(this.#cut(side, cutting))
      // A box around the camera is also seen where it meets the near plane.
      const fromClip = this.#toClip.clone().invert()
      for (let i = 0; i < 4; i++) {
        const ray = point.set(i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0.5).applyMatrix4(fromClip)
        const along = this.#isPerspective ? normal.subVectors(ray, this.#eye) : this.#forward
        const [near] = this.#planes[0]
        ray.addScaledVector(along, -near.distanceToPoint(ray) / near.normal.dot(along))
        if (world.containsPoint(ray)) this.#see([ray])
      }
    }
  }

  get #isPerspective(): boolean {
    return this.#survey.view.projection.elements[11] !== 0
  }

  #planesFor(material: Material | undefined): [Plane, Miss][] {
    const own = this.#clipsLocally && !material?.clipIntersection ? material?.clippingPlanes : this.#groupPlanes
    return own?.length ? [...this.#planes, ...own.map((plane): [Plane, Miss] => [plane, MISS.clipped])] : this.#planes
  }

  #cutting(points: readonly Vector3[], material: Material | undefined): [Plane, Miss][] {
    return this.#planesFor(material).filter(([plane]) => points.some((each) => plane.distanceToPoint(each) < 0))
  }

  #isCutAway(points: readonly Vector3[], planes: [Plane, Miss][]): boolean {
    const miss = planes.find(([plane]) => isBehind(plane, points))?.[1]
    if (!miss) return false
    const isBehindEye =
      miss === MISS.near && points.every((each) => normal.subVectors(each, this.#eye).dot(this.#forward) < 0)
    this.#misses.add(isBehindEye ? MISS.behind : miss)
    return true
  }

  #cut(polygon: readonly Vector3[], planes: [Plane, Miss][]): readonly Vector3[] {
    let points = polygon
    for (const [plane] of planes) {
      points = clip(points, plane)
      if (points.length > 0) continue
      if (!this.#isCutAway(polygon, planes)) this.#misses.add(MISS.outside)
      break
    }
    return points
  }

  #see(points: readonly Vector3[]): void {
    for (const each of points) {
      const { x, y } = point.copy(each).applyMatrix4(this.#toClip)
      this.rect.expandByPoint(flat.set(x, y))
    }
  }

  #addPart(part: Part, matrixWorld: Matrix4): void {
    const { mesh, bounds } = part
    const { geometry, material } = mesh
    const { instanceEnd } = geometry.attributes
    const only = Array.isArray(material) ? undefined : material
    const canRead = instanceEnd || !geometry.index || isReadable(geometry.index)
    if (!canRead || !affords(this.#survey, part, isWide(mesh) ? WIDE_COST : 1)) {
      outerBox(part, box)
      if (isWide(mesh)) addWidth(box, mesh, this.#survey.view)
      this.addBox(box, only)
    } else if (isWide(mesh)) {
      eachIn(bounds.vertices, (i) => {
        const from = worldVertex(part, i, new Vector3())
        const to = instanceEnd ? worldVertex(part, i, new Vector3(), instanceEnd) : from
        if (Number.isFinite(from.distanceTo(to))) this.#addWide(mesh, from, to)
        else this.#misses.add(MISS.notFinite)
      })
    } else {
      for (const [first, end] of bounds.ranges) {
        const group = geometry.groups.find(({ start, count, materialIndex }) => {
          return start <= first && end <= start + count && (material as Material[])[materialIndex!]?.visible
        })
        const used = only ?? (material as Material[])[group!.materialIndex!]
        this.#addPrimitives(part, first, end, used, matrixWorld.determinant() < 0)
      }
    }
  }

  /** Adds a point, or a wide line's segment. The GPU cuts its middle in depth, and then gives it a width on the screen. */
  #addWide(mesh: Mesh, from: Vector3, to: Vector3): void {
    const { view } = this.#survey
    const inDepth = this.#planesFor(mesh.material as Material).filter(([, miss]) => miss !== MISS.outside)
    const ends = this.#cut([from, to], inDepth)
    if (ends.length === 0) return
    const up = Math.max(...ends.map((end) => screenRadius(mesh, end, view)))
    const across = up * Math.abs(view.projection.elements[0] / view.projection.elements[5])
    let shown: readonly Vector3[] = ends.map((end) => end.clone().applyMatrix4(this.#toClip))
    for (const sign of [1, -1]) {
      shown = clip(shown, edge.setComponents(sign, 0, 0, 1 + across))
      shown = clip(shown, edge.setComponents(0, sign, 0, 1 + up))
    }
    if (shown.length === 0) this.#misses.add(MISS.outside)
    for (const { x, y } of shown) {
      this.rect.expandByPoint(flat.set(x - across, y - up))
      this.rect.expandByPoint(flat.set(x + across, y + up))
    }
  }

  #addPrimitives(part: Part, first: number, end: number, material: Material, mirrored: boolean): void {
    const { mesh } = part
    const { index } = mesh.geometry
    const planes = this.#planesFor(material)
    const isLine = 'isLine' in mesh
    const corners = isLine ? [triangle.a, triangle.b] : [triangle.a, triangle.b, triangle.c]
    const step = isLine && !('isLineSegments' in mesh) ? 1 : corners.length
    const last = 'isLineLoop' in mesh ? end - 1 : end - corners.length
    const isFilled = !isLine && !(material as { wireframe?: boolean }).wireframe
    for (let i = first; i <= last; i += step) {
      let sum = 0
      for (let k = 0; k < corners.length; k++) {
        const at = i + k < end ? i + k : first
        sum += worldVertex(part, index ? index.array[at] : at, corners[k]).manhattanLength()
      }
      if (!Number.isFinite(sum)) {
        this.#misses.add(MISS.notFinite)
        continue
      }
      const points = this.#cut(corners, planes)
      const miss = points.length > 0 && isFilled && this.#faceMiss(material, mirrored && !('isSprite' in mesh))
      if (miss) this.#misses.add(miss)
      else this.#see(points)
    }
  }

  /** Why the GPU leaves out the triangle, if it does. */
  #faceMiss({ side }: Material, mirrored: boolean): Miss | null {
    const { a, b, c } = triangle
    normal.subVectors(b, a).cross(point.subVectors(c, a))
    if (normal.lengthSq() === 0) return MISS.noArea
    if (side === DoubleSide) return null
    const facing = normal.dot(this.#isPerspective ? point.subVectors(a, this.#eye) : this.#forward)
    if (facing === 0) return MISS.edgeOn
    const facesEye = facing < 0
    // A camera or a projection that mirrors the picture turns every triangle over.
    const isFront = (facesEye !== mirrored) !== this.#flips
    if (side === BackSide) return isFront ? MISS.frontFaces : null
    return isFront ? null : MISS.backFaces
  }
}
