/** `performance.now`, also while the page's time is taken over or another tool has replaced it. */
export const realNow: () => number = /* @__PURE__ */ (globalThis.Performance?.prototype ?? performance).now.bind(
  performance,
)
