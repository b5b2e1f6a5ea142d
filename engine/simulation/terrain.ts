import { type MapDefinition, mapNamed, type Point } from './maps.ts'
import { portableMath } from './portable-math.ts'

/** An obstacle reaches this far under the ground, so that it has no gap on a slope. */
const FOOTING = 1
const CYLINDER_SIDES = 12

export interface Solid {
  readonly shape: 'box' | 'cylinder'
  readonly center: Point
  readonly size: Point
  readonly color: string | number | undefined
}

export interface Triangles {
  readonly positions: number[]
  readonly indices: number[]
}

/** A map as numbers, which physics, the navmesh and the picture share. */
export class Terrain {
  readonly map: MapDefinition
  /** Cells along a side, each about a metre. */
  readonly cells: number
  /** The height of each corner, with z running fastest, as Rapier takes them. */
  readonly heights: Float32Array
  readonly solids: readonly Solid[]

  constructor(map: MapDefinition) {
    this.map = map
    this.cells = Math.ceil(map.size)
    const corners = this.cells + 1
    this.heights = Float32Array.from({ length: corners * corners }, (_, i) =>
      this.heightAt(this.#along(Math.floor(i / corners)), this.#along(i % corners)),
    )
    this.solids = (map.obstacles ?? []).map(({ at: [x, z], size: [width, height, depth], shape = 'box', color }) => ({
      shape,
      color,
      center: [x, this.heightAt(x, z) + (height - FOOTING) / 2, z],
      size: [width, height + FOOTING, shape === 'box' ? depth : width],
    }))
  }

  heightAt(x: number, z: number): number {
    let y = 0
    for (const { at, radius, height } of this.map.hills ?? []) {
      const within = 1 - ((x - at[0]) * (x - at[0]) + (z - at[1]) * (z - at[1])) / (radius * radius)
      if (within > 0) y += height * within * within
    }
    return y
  }

  groundTriangles(): Triangles {
    const corners = this.cells + 1
    const positions: number[] = []
    const indices: number[] = []
    this.heights.forEach((y, i) => {
      const column = Math.floor(i / corners)
      const row = i % corners
      positions.push(this.#along(column), y, this.#along(row))
      if (column < this.cells && row < this.cells)
        indices.push(i, i + 1, i + corners, i + 1, i + corners + 1, i + corners)
    })
    return { positions, indices }
  }

  /** The ground, and the walls of the obstacles. They are raised and have no lids, so no route leads over one. */
  walkTriangles(): Triangles {
    const { positions, indices } = this.groundTriangles()
    for (const { shape, center, size } of this.solids) {
      const sides = shape === 'box' ? 4 : CYLINDER_SIDES
      const reach = shape === 'box' ? Math.SQRT1_2 : 0.5
      const first = positions.length / 3
      for (let side = 0; side < sides; side++) {
        const angle = ((side + 0.5) * 2 * Math.PI) / sides
        const x = center[0] + size[0] * reach * portableMath.cos(angle)
        const z = center[2] + size[2] * reach * portableMath.sin(angle)
        positions.push(x, center[1] - size[1] / 2, z, x, center[1] + size[1] / 2 + 1, z)
        const a = first + 2 * side
        const b = first + 2 * ((side + 1) % sides)
        indices.push(a, a + 1, b, b, a + 1, b + 1)
      }
    }
    return { positions, indices }
  }

  /** Whether a point of the ground lies under an obstacle. */
  blocked(x: number, z: number): boolean {
    return this.solids.some(({ shape, center, size }) => {
      const dx = Math.abs(x - center[0]) / size[0]
      const dz = Math.abs(z - center[2]) / size[2]
      return shape === 'box' ? Math.max(dx, dz) < 0.5 : dx * dx + dz * dz < 0.25
    })
  }

  #along(index: number): number {
    return (index / this.cells - 0.5) * this.map.size
  }
}

const terrains = new WeakMap<MapDefinition, Terrain>()

export function terrainOf(name: string): Terrain {
  const map = mapNamed(name)
  if (!terrains.has(map)) terrains.set(map, new Terrain(map))
  return terrains.get(map)!
}
