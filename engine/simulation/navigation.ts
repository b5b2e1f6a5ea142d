import { DEFAULT_QUERY_FILTER, findPath, FindPathResultFlags, type NavMesh } from 'navcat'
import { generateSoloNavMesh } from 'navcat/blocks'
import type { NavEdges } from '../devtools/capabilities.ts'
import type { Vec3 } from '../draw/placement.ts'
import type { Terrain } from './terrain.ts'

/** How far from an obstacle a route stays. A little more than a default walker's radius. */
const CLEARANCE = 0.6
const CELL_HEIGHT = 0.1
/** How far from the navmesh a point may be, along each axis. */
const SEARCH: [number, number, number] = [2, 256, 2]

const baked = new WeakMap<Terrain, NavMesh>()

function bake(terrain: Terrain): NavMesh {
  const { positions, indices } = terrain.walkTriangles()
  // The ground inside a wide obstacle would be an island that a point could be snapped to.
  for (let i = 0; i < terrain.heights.length; i++) {
    const x = positions[3 * i]
    const z = positions[3 * i + 2]
    const deep = [-1, 1].every((dx) => [-1, 1].every((dz) => terrain.blocked(x + dx, z + dz)))
    if (deep) positions[3 * i + 1] += 2
  }
  const cellSize = Math.max(0.2, terrain.map.size / 256)
  return generateSoloNavMesh(
    { positions, indices },
    {
      cellSize,
      cellHeight: CELL_HEIGHT,
      walkableRadiusWorld: CLEARANCE,
      walkableRadiusVoxels: Math.ceil(CLEARANCE / cellSize - 1e-9),
      walkableClimbWorld: 0.3,
      walkableClimbVoxels: Math.max(3, Math.ceil(cellSize / CELL_HEIGHT)),
      walkableHeightWorld: 1.4,
      walkableHeightVoxels: 14,
      walkableSlopeAngleDegrees: 42,
      borderSize: 0,
      minRegionArea: 64,
      mergeRegionArea: 400,
      maxSimplificationError: 1.1,
      maxEdgeLength: 40,
      maxVerticesPerPoly: 6,
      // At 0, navcat 0.4 never returns.
      detailSampleDistance: 10 * cellSize,
      detailSampleMaxError: 0.3,
    },
  ).navMesh
}

/** Baked on first use, and kept for every game on that map. */
function navMeshOf(terrain: Terrain): NavMesh {
  if (!baked.has(terrain)) baked.set(terrain, bake(terrain))
  return baked.get(terrain)!
}

/**
 * The corners from one point to another, as x, y, z of each, without the start. `complete` is false where they only
 * come as near as they can. Null where a point is off the navmesh.
 */
export function findRoute(terrain: Terrain, from: Vec3, to: Vec3): { points: number[]; complete: boolean } | null {
  const onGround = ({ x, z }: Vec3): [number, number, number] => [x, terrain.heightAt(x, z), z]
  const { success, flags, path } = findPath(
    navMeshOf(terrain),
    onGround(from),
    onGround(to),
    SEARCH,
    DEFAULT_QUERY_FILTER,
  )
  if (!success || path.length === 0) return null
  const points = path.slice(path.length > 1 ? 1 : 0).flatMap(({ position: [x, , z] }) => onGround({ x, y: 0, z }))
  return { points, complete: (flags & FindPathResultFlags.PARTIAL_PATH) === 0 }
}

/** The edges of the navmesh's polygons, laid on the ground, as pairs of points. */
export function navEdges(terrain: Terrain): NavEdges {
  const outer: number[] = []
  const inner: number[] = []
  let polygons = 0
  for (const { polys, vertices } of Object.values(navMeshOf(terrain).tiles)) {
    for (const { vertices: corners, neis } of polys) {
      polygons++
      corners.forEach((a, i) => {
        const b = corners[(i + 1) % corners.length]
        if (neis[i] !== 0 && a > b) return
        const x = vertices[3 * a]
        const z = vertices[3 * a + 2]
        const dx = vertices[3 * b] - x
        const dz = vertices[3 * b + 2] - z
        const edges = neis[i] === 0 ? outer : inner
        // An edge is cut into pieces of about a metre, so that it follows the ground.
        const pieces = Math.ceil(Math.sqrt(dx * dx + dz * dz))
        const addPoint = (piece: number): void => {
          const px = x + (dx * piece) / pieces
          const pz = z + (dz * piece) / pieces
          edges.push(px, terrain.heightAt(px, pz) + 0.05, pz)
        }
        for (let piece = 0; piece < pieces; piece++) {
          addPoint(piece)
          addPoint(piece + 1)
        }
      })
    }
  }
  return { polygons, outer: Float32Array.from(outer), inner: Float32Array.from(inner) }
}
