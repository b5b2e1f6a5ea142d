import { Box3, Quaternion, Vector3 } from 'three'
import { countText, plural, quote } from '../base/text.ts'
import type { Quat, Vec3 } from '../draw/placement.ts'
import { BOX, CAPSULE, CONE, CYLINDER, SPHERE } from '../draw/unit-wires.ts'
import { PULL, VERTEX_FLOATS, type Wire, WireBuilder, type WireVertex } from '../draw/wire.ts'
import { addConvex, addHeightfield, addPlane, addTriangles, cornersOf, tuple, weld } from './mesh-edges.ts'
import type { PhysicsShape } from './physics-source.ts'

/** A shape with more triangles than this is drawn as its bounds. */
export const MAX_TRIANGLES = 10_000
const ORIGIN = { x: 0, y: 0, z: 0 }
const UP = { x: 0, y: 1, z: 0 }
const UNTURNED = new Quaternion()

/** How to draw one collider, in its own space. */
export interface Outline {
  readonly wire: Wire
  readonly scale: Vec3
  readonly stretch: number
  /** True where the shape, or a part of it, was too large, and is drawn as its bounds. */
  readonly asBounds: boolean
  /** True where the wire was built for this shape, and is not one of the unit wires. */
  readonly ownWire: boolean
}

export interface OutlinePart {
  readonly outline: Outline
  readonly position?: Vec3
  readonly rotation?: Quat
}

const unit = (wire: Wire, x: number, y: number, z: number, stretch = 0): Outline => ({
  wire,
  scale: { x, y, z },
  stretch,
  asBounds: false,
  ownWire: false,
})

/** An outline with the edges that `build` adds. */
export function builtOutline(build: (wire: WireBuilder) => void): Outline {
  const wire = new WireBuilder()
  build(wire)
  return { ...unit(wire.build(), 1, 1, 1), ownWire: true }
}

/** Stands in for a shape that is too large to draw. */
export function boundsOutline([least, most]: readonly [WireVertex, WireVertex]): Outline {
  return { ...builtOutline((wire) => wire.box(least, most)), asBounds: true }
}

export function compoundOutline(parts: readonly OutlinePart[]): Outline {
  const whole = builtOutline((wire) => {
    for (const { outline, position = ORIGIN, rotation = UNTURNED } of parts) {
      const ends = outlineVertices(outline).map((end) => end.applyQuaternion(rotation).add(position))
      for (let n = 0; n < ends.length; n += 2) wire.edge(tuple(ends[n]), tuple(ends[n + 1]))
    }
  })
  return { ...whole, asBounds: parts.some(({ outline }) => outline.asBounds) }
}

export function outlineOf(shape: PhysicsShape): Outline {
  switch (shape.type) {
    case 'box':
      return unit(BOX, shape.size.x, shape.size.y, shape.size.z)
    case 'sphere':
      return unit(SPHERE, shape.radius, shape.radius, shape.radius)
    case 'capsule':
      return unit(CAPSULE, shape.radius, shape.radius, shape.radius, shape.height)
    case 'cylinder':
      return unit(CYLINDER, shape.radius, shape.height, shape.radius)
    case 'cone':
      return unit(CONE, shape.radius, shape.height, shape.radius)
    case 'plane':
      return builtOutline((wire) => addPlane(wire, shape.normal ?? UP))
    case 'mesh':
    case 'hull':
      return trianglesOutline(shape)
    case 'heightfield':
      return heightfieldOutline(shape)
    case 'compound':
      return compoundOutline(
        shape.parts.map(({ shape: part, position, rotation }) => ({ outline: outlineOf(part), position, rotation })),
      )
    default:
      throw new TypeError(`there is no shape of type ${quote((shape as PhysicsShape).type)}`)
  }
}

function trianglesOutline({ type, vertices, indices }: Extract<PhysicsShape, { type: 'mesh' | 'hull' }>): Outline {
  if ((indices?.length ?? vertices.length / 3) / 3 > MAX_TRIANGLES) return boundsOutline(cornersOf(vertices))
  const welded = weld(vertices, indices)
  return builtOutline((wire) => {
    if (type === 'hull') addConvex(wire, vertices, welded, 0)
    else addTriangles(wire, vertices, welded)
  })
}

function heightfieldOutline(field: Extract<PhysicsShape, { type: 'heightfield' }>): Outline {
  const { heights, rows, columns, width, depth } = field
  if (2 * (rows - 1) * (columns - 1) <= MAX_TRIANGLES) return builtOutline((wire) => addHeightfield(wire, field))
  let low = Infinity
  let high = -Infinity
  for (let i = 0; i < heights.length; i++) {
    low = Math.min(low, heights[i])
    high = Math.max(high, heights[i])
  }
  return boundsOutline([
    [-width / 2, low, -depth / 2],
    [width / 2, high, depth / 2],
  ])
}

/** The ends of each edge of an outline, in the collider's space. */
function outlineVertices({ wire, scale, stretch }: Outline): Vector3[] {
  const { edges } = wire
  return Array.from({ length: wire.edgeCount * 2 }, (_, n) => {
    const i = n * VERTEX_FLOATS
    return new Vector3(edges[i] * scale.x, edges[i + 1] * scale.y + edges[i + PULL] * stretch, edges[i + 2] * scale.z)
  })
}

const knownBounds = new WeakMap<Outline, Box3>()

/** The box around an outline, in the collider's space. */
export function localBounds(outline: Outline): Box3 {
  if (!knownBounds.has(outline)) knownBounds.set(outline, new Box3().setFromPoints(outlineVertices(outline)))
  return knownBounds.get(outline)!
}

/** The note for a picture in which `count` colliders are drawn as their bounds, if any are. */
export function boundsNotes(count: number): string[] {
  return count > 0 ? [`${plural(count, 'collider')} over ${countText(MAX_TRIANGLES)} triangles drawn as bounds`] : []
}
