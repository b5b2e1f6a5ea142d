/** `performance.now`, also while the page's time is taken over or another tool has replaced it. */
export const realNow: () => number = /* @__PURE__ */ (globalThis.Performance?.prototype ?? performance).now.bind(
  performance,
)

/**
 * The page's original timers. `PageTime` saves them here before replacing them, so the overlay still runs in a pause.
 */
export const real: {
  setTimeout(work: () => void, ms: number): unknown
  clearTimeout(id: never): void
  requestAnimationFrame(work: (ms: number) => void): number
  cancelAnimationFrame(id: number): void
} = {
  setTimeout: (work, ms) => globalThis.setTimeout(work, ms),
  clearTimeout: (id) => globalThis.clearTimeout(id),
  requestAnimationFrame: (work) => globalThis.requestAnimationFrame(work),
  cancelAnimationFrame: (id) => globalThis.cancelAnimationFrame(id),
}

export const realDelay = (ms: number): Promise<void> => new Promise((resolve) => real.setTimeout(resolve, ms))
