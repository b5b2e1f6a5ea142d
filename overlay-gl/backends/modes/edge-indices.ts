// Line indices for the edges of triangles.
const CORNERS = [0, 1, 1, 2, 2, 0]

export const indicesFor = (corners: number): number => Math.floor(corners / 3) * CORNERS.length

/** The edges of the triangles that begin at corner 0, 3, 6 and so on. With 3 alignments, also at 1, 4, 7 and at 2, 5, 8. */
export function edgeIndices(index: ArrayLike<number> | null, corners: number, alignments: number): Uint32Array {
  const each = indicesFor(corners)
  const lines = new Uint32Array(each * alignments)
  for (let i = 0; i < lines.length; i++) {
    const corner = Math.floor(i / each) + Math.floor((i % each) / 6) * 3 + CORNERS[i % 6]
    lines[i] = Math.min(corner, corners - 1)
    if (index) lines[i] = index[lines[i]]
  }
  return lines
}

/** Where the edges of the triangles from corner `start` on lie among those indices. */
export const edgesFrom = (start: number, corners: number): number =>
  (start % 3) * indicesFor(corners) + indicesFor(start)
