/** Under `logarithmicDepthBuffer`, gives a, b and c, such that a depth d is the distance 2^(d·a)·b + c. */
export function logDepthTerms(near: number, far: number): number[] {
  const start = Math.max(near, 1e-6)
  return [Math.log2(far / start), start, 0]
}
