/**
 * A wireframe in its own space. An edge is two vertices of four floats: x, y, z and `pull`. A shape places a vertex
 * at `xyz * scale + (0, pull * stretch, 0)`, which lets one wire serve capsules and arrows of any proportion.
 */
export interface Wire {
  readonly edges: Float32Array
  readonly edgeCount: number
  /** Whether its shapes have the short record of ShapeBuffer. */
  readonly short?: boolean
  /** Whether it is filled. Then each two edges are the four corners of a quad, in the order of a strip. */
  readonly filled?: boolean
}

export const VERTEX_FLOATS = 4
const EDGE_FLOATS = 2 * VERTEX_FLOATS
/** The offset of `pull` in a vertex, after x, y and z. */
export const PULL = 3
export const CIRCLE_SEGMENTS = 32

export type WireVertex = readonly [x: number, y: number, z: number, pull?: number]

export class WireBuilder {
  readonly #floats: number[] = []

  edge(a: WireVertex, b: WireVertex): this {
    this.#floats.push(a[0], a[1], a[2], a[3] ?? 0, b[0], b[1], b[2], b[3] ?? 0)
    return this
  }

  path(vertices: readonly WireVertex[]): this {
    for (let i = 1; i < vertices.length; i++) this.edge(vertices[i - 1], vertices[i])
    return this
  }

  /** Part of a circle, measured in turns. `at` maps the cosine and sine of an angle to a vertex. */
  arc(at: (cos: number, sin: number) => WireVertex, fromTurns = 0, toTurns = 1): this {
    const segments = Math.max(1, Math.ceil(Math.abs(toTurns - fromTurns) * CIRCLE_SEGMENTS))
    return this.path(
      Array.from({ length: segments + 1 }, (_, i) => {
        const angle = 2 * Math.PI * (fromTurns + ((toTurns - fromTurns) * i) / segments)
        return at(Math.cos(angle), Math.sin(angle))
      }),
    )
  }

  box([x0, y0, z0]: WireVertex, [x1, y1, z1]: WireVertex): this {
    for (const y of [y0, y1]) for (const z of [z0, z1]) this.edge([x0, y, z], [x1, y, z])
    for (const x of [x0, x1]) for (const z of [z0, z1]) this.edge([x, y0, z], [x, y1, z])
    for (const x of [x0, x1]) for (const y of [y0, y1]) this.edge([x, y, z0], [x, y, z1])
    return this
  }

  build(): Wire {
    return { edges: Float32Array.from(this.#floats), edgeCount: this.#floats.length / EDGE_FLOATS }
  }
}
