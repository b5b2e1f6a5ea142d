/** How many quads 16-bit indices reach. */
export const MAX_QUADS = 16_384
export const QUAD_VERTICES = 4
/** A quad's two triangles, as indices of its corners. */
const CORNERS = [0, 1, 2, 2, 1, 3]
export const QUAD_INDICES = CORNERS.length

export const quadIndices = (): Uint16Array<ArrayBuffer> =>
  new Uint16Array(MAX_QUADS * QUAD_INDICES).map(
    (_, i) => Math.floor(i / QUAD_INDICES) * QUAD_VERTICES + CORNERS[i % QUAD_INDICES],
  )
