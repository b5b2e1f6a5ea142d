import { Vector3 } from 'three'
import { Placement, type Vec3 } from '../../draw/placement.ts'
import { colorAt, styleAt } from '../../draw/read-record.ts'
import { DEPTH_MODES, DEPTH_SHIFT, type ShapeBuffer } from '../../draw/shape-buffer.ts'
import { ShapeLayer } from '../../draw/shape-layer.ts'
import { SEGMENT } from '../../draw/unit-wires.ts'
import { VERTEX_FLOATS, type Wire } from '../../draw/wire.ts'
import type { PhysicsParts } from '../parts.ts'
import type { PhysicsJoint } from '../physics-source.ts'
import type { PhysicsColors } from '../states.ts'
import { readMarks, WorldMarks } from '../world-marks.ts'
import type { WorldPicture } from '../world-view.ts'
import { DrawnCollider } from './drawn-collider.ts'

/** A collider with more edges than this is cut down to those in range, if it is also larger than the range. */
const WHOLE_UP_TO_EDGES = 256
/** A contact or a joint this near a collider is on it. */
const ON_METRES = 0.02
/** With more colliders than this shown alone, testing each contact against each would cost too much. */
const MARKS_UP_TO_COLLIDERS = 512

export interface Range {
  readonly centre: Vec3
  readonly metres: number
}

export interface Filter {
  readonly depth: (typeof DEPTH_MODES)[number]
  readonly range: Range | null
  /** The colliders to show in place of all, and the positions of their bodies. */
  readonly alone: { readonly colliders: ShapeLayer; readonly origins: readonly Vec3[] } | null
}

export interface FilteredPicture extends Pick<WorldPicture, 'layers'> {
  /** How many colliders are not drawn, and how many are drawn only in part. */
  readonly leftOut: number
  readonly cut: number
  /** Whether contacts and joints are left out because too many colliders are shown alone. */
  readonly marksDropped: boolean
}

const collider = new DrawnCollider()
const segment = new Placement()
const centre = new Vector3()
const from = new Vector3()
const to = new Vector3()
const vector = new Vector3()

const distance = (a: Vec3, b: Vec3): number => vector.subVectors(a, b).length()

function distanceToLine(point: Vec3, start: Vec3, end: Vec3): number {
  const along = to.subVectors(end, start)
  const share = from.subVectors(point, start).dot(along) / along.lengthSq() || 0
  return from.addScaledVector(along, -Math.min(Math.max(share, 0), 1)).length()
}

/** Leaves things out of one world's picture, and gives the rest a depth mode. It needs no world, so it serves past frames. */
export class PictureFilter {
  readonly #colors: PhysicsColors
  readonly #colliders = new ShapeLayer()
  readonly #marks: WorldMarks
  #depthBits = 0
  #shown = 0
  #cut = 0

  constructor(colors: PhysicsColors) {
    this.#colors = colors
    this.#marks = new WorldMarks(colors)
  }

  /** The result's layers are reused by the next call. */
  apply({ layers }: WorldPicture, parts: PhysicsParts, filter: Filter): FilteredPicture {
    const { depth, range, alone } = filter
    if (depth === 'top' && !range && !alone) return { layers, leftOut: 0, cut: 0, marksDropped: false }
    const marks = this.#marks
    this.#depthBits = DEPTH_MODES.indexOf(depth) << DEPTH_SHIFT
    this.#shown = 0
    this.#cut = 0
    this.#colliders.clear()
    marks.clear(this.#depthBits)
    for (const buffer of (alone?.colliders ?? layers.colliders).buffers) this.#addColliders(buffer, parts, range)
    this.#colliders.prune()
    const marksDropped = alone !== null && alone.colliders.count > MARKS_UP_TO_COLLIDERS
    if (!marksDropped) {
      readMarks(layers.marks, this.#colors, {
        contact(point) {
          if (parts.contacts && keepsContact(point, filter)) marks.addContact(point)
        },
        joint(joint) {
          if (parts.joints && keepsJoint(joint, filter)) marks.addJoint(joint)
        },
      })
    }
    return {
      layers: { bounds: marks.bounds, colliders: this.#colliders, marks: marks.marks },
      leftOut: layers.colliders.count - this.#shown,
      cut: this.#cut,
      marksDropped,
    }
  }

  #addColliders(buffer: ShapeBuffer, parts: PhysicsParts, range: Range | null): void {
    const { wire, count } = buffer
    for (let i = 0; i < count; i++) {
      collider.read(buffer, i)
      if (range && !(collider.distanceTo(range.centre) <= range.metres)) continue
      const rgb = colorAt(buffer, i) & 0xffffff
      const style = styleAt(buffer, i) | this.#depthBits
      const large = range && wire.edgeCount > WHOLE_UP_TO_EDGES
      if (large && collider.bounds().getSize(vector).length() > 2 * range.metres) {
        const edges = this.#addEdges(wire, range, rgb, style)
        if (edges === 0) continue
        if (edges < wire.edgeCount) this.#cut++
      } else this.#colliders.bufferFor(wire).push(collider.at, rgb, 255, style)
      this.#shown++
      if (parts.bounds || parts.axes) this.#marks.addExtras(collider.at, collider.bounds(), parts)
    }
  }

  /**
   * Adds each edge whose bounding sphere is in range, and returns their count. The spheres of a triangle's edges cover
   * it, so a large one under the player shows even if no edge of it comes near. A mesh's wire is never scaled.
   */
  #addEdges({ edges }: Wire, range: Range, rgb: number, style: number): number {
    const segments = this.#colliders.bufferFor(SEGMENT)
    const before = segments.count
    collider.toLocal(range.centre, centre)
    for (let i = 0; i < edges.length; i += 2 * VERTEX_FLOATS) {
      from.fromArray(edges, i)
      to.fromArray(edges, i + VERTEX_FLOATS)
      if (vector.lerpVectors(from, to, 0.5).distanceTo(centre) > range.metres + from.distanceTo(to) / 2) continue
      segments.push(segment.at(collider.toWorld(from)).towards(collider.toWorld(to)), rgb, 255, style)
    }
    return segments.count - before
  }
}

function isOnAny(point: Vec3, { buffers }: ShapeLayer): boolean {
  for (const buffer of buffers)
    for (let i = 0; i < buffer.count; i++) if (collider.read(buffer, i).distanceTo(point) <= ON_METRES) return true
  return false
}

function keepsContact(point: Vec3, { range, alone }: Filter): boolean {
  if (range && distance(point, range.centre) > range.metres) return false
  return !alone || isOnAny(point, alone.colliders)
}

/** A joint is kept whole. Its line ends at each body's position, or at the anchor where a source gives none. */
function keepsJoint({ bodyA, anchorA, anchorB, bodyB }: Required<PhysicsJoint>, { range, alone }: Filter): boolean {
  const line = [bodyA, anchorA, anchorB, bodyB]
  if (range && [0, 1, 2].every((i) => distanceToLine(range.centre, line[i], line[i + 1]) > range.metres)) return false
  if (!alone) return true
  const isOwn = (end: Vec3, anchor: Vec3): boolean =>
    alone.origins.some((origin) => distance(origin, end) <= ON_METRES) ||
    (distance(end, anchor) === 0 && isOnAny(end, alone.colliders))
  return isOwn(bodyA, anchorA) || isOwn(bodyB, anchorB)
}
