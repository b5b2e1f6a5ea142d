/** Marks a `useFrame` callback of wirehud's own that goes on in a pause, with a delta of 0. */
export const RUNS_IN_PAUSE: unique symbol = /* @__PURE__ */ Symbol.for('wirehud.runsInPause')
