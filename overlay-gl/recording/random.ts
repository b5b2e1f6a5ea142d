const STATE: unique symbol = /* @__PURE__ */ Symbol.for('wirehud.random')
const page = globalThis as { [STATE]?: Int32Array }

function mix(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad)
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97)
  return twice ^ (twice >>> 15)
}

/**
 * Starts `Math.random` on the `nth` sequence of one moment. Each turn of a frame has its own, so a number that the overlay or
 * the renderer takes in between, as three does for each uuid, does not shift the game's later numbers.
 */
export function seedRandom(seed: number, microseconds = 0, nth = 0): void {
  if (!page[STATE]) {
    const state = new Int32Array(2)
    page[STATE] = state
    Math.random = () => {
      state[0] += 0x9e3779b9
      return (mix(mix(state[0]) + state[1]) >>> 0) / 2 ** 32
    }
  }
  page[STATE][0] = mix(mix(seed + 1) + nth)
  page[STATE][1] = mix(mix(seed + 2) + microseconds)
}
