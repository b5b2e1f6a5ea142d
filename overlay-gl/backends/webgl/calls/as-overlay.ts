/** What is allocated, uploaded or compiled in `work` is not counted as the game's. */
export function asOverlay<T>(pass: { painting: boolean }, work: () => T): T {
  const { painting } = pass
  pass.painting = true
  try {
    return work()
  } finally {
    pass.painting = painting
  }
}
