/** How many quads 16-bit indices reach. */
export const MAX_QUADS = 16_384
export const QUAD_VERTICES = 4
/** A quad's two triangles, as indices of its corners. */
const CORNERS = [0, 1, 2, 2, 1, 3]
export const QUAD_INDICES = CORNERS.length

export function quadIndices(): Uint16Array<ArrayBuffer> {
  const indices = new Uint16Array(MAX_QUADS * QUAD_INDICES)
  indices.set(CORNERS)
  for (let i = QUAD_INDICES; i < indices.length; i++) indices[i] = indices[i - QUAD_INDICES] + QUAD_VERTICES
  return indices
}
