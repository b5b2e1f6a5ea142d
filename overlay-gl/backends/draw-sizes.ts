// three passes a draw call's counts on as the game gave them, and adds them to `renderer.info` in that form too.

/** A count as the graphics API takes it. A fraction is cut off, and Infinity, NaN or a negative count draws nothing. */
export const drawnCount = (count: number): number => Math.max(count | 0, 0)

export const drawnTriangles = (vertices: number, instances: number): number =>
  drawnCount(vertices / 3) * drawnCount(instances)
