// Helpers for doctor.spec.js. Each figure is taken from the context's own calls, and not from wirehud.

function countDeviceDraws() {
  const draws = ['draw', 'drawIndexed'].map((method) => tally(GPURenderPassEncoder.prototype, method, () => 1))
  return {
    get total() {
      return draws[0].total + draws[1].total
    },
  }
}

/** A running game with the overlay on it. `work` runs before each frame. */
export async function clinic(options) {
  const game = await createGame({ width: 160, height: 120, ...options })
  const { three, scene, gl } = game
  const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
  const calls = gl ? countCalls(gl, /^draw(Arrays|Elements)/) : countDeviceDraws()
  let lastCalls = 0
  const self = { game, three, scene, hud, work: null }
  game.renderer.setAnimationLoop(() => {
    self.work?.()
    const before = calls.total
    game.render()
    lastCalls = calls.total - before
  })
  return Object.assign(self, {
    /** Adds `count` objects in rows that are all in view. */
    add: (count, make) =>
      Array.from({ length: count }, (_, i) => {
        const object = make(i)
        object.position.set((i % 10) * 0.3 - 1.5, (Math.floor(i / 10) % 10) * 0.2 - 1, 1)
        scene.add(object)
        return object
      }),
    async calls() {
      await hud.run('wait 2')
      return lastCalls
    },
    async report() {
      const { ok, text, data } = await hud.run('doctor')
      if (!ok) throw new Error(text)
      return data
    },
    codes: async () => (await self.report()).findings.map(({ code }) => code),
    async end() {
      game.renderer.setAnimationLoop(null)
      hud.dispose()
      game.renderer.dispose()
      game.renderer.forceContextLoss()
    },
  })
}

/** A square texture of one colour, whose very last texel may differ. */
export function texture(three, size, lastTexel = 200) {
  const data = new Uint8Array(4 * size * size).fill(200)
  data[data.length - 2] = lastTexel
  return Object.assign(new three.DataTexture(data, size, size), { needsUpdate: true })
}

/** Adds up a number for each call of one of a context's methods. */
export function tally(gl, method, amountOf) {
  const sum = { total: 0 }
  const original = gl[method]
  gl[method] = function (...args) {
    sum.total += amountOf(...args)
    return original.apply(this, args)
  }
  return sum
}
