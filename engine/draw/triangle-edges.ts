/** An edge's key is its lower vertex index times this, plus its higher one. Both fit in a double. */
const KEY_BASE = 2 ** 26

/** Calls `visit` for each side of each triangle, with a key that both triangles on an edge share. */
export function eachSide(
  indices: ArrayLike<number>,
  visit: (key: number, a: number, b: number, opposite: number) => void,
): void {
  for (let t = 0; t < indices.length; t += 3) {
    for (let side = 0; side < 3; side++) {
      const a = indices[t + side]
      const b = indices[t + ((side + 1) % 3)]
      visit(Math.min(a, b) * KEY_BASE + Math.max(a, b), a, b, indices[t + ((side + 2) % 3)])
    }
  }
}

/** Calls `visit` with the two vertices of each edge, once. */
export function eachEdge(indices: ArrayLike<number>, visit: (a: number, b: number) => void): void {
  const seen = new Set<number>()
  eachSide(indices, (key, a, b) => {
    if (!seen.has(key)) visit(a, b)
    seen.add(key)
  })
}
