// Counts of what the graphics API is given, and compute shaders, for the tests of profiling.

/** Counts the game's draw calls and triangles on any backend, those in replayed bundles too. Call it before `attach`. */
export function countDraws(game) {
  const sum = { calls: 0, triangles: 0, reset: () => Object.assign(sum, { calls: 0, triangles: 0 }) }
  const add = (to, calls, triangles) =>
    Object.assign(to, { calls: to.calls + calls, triangles: to.triangles + triangles })
  const after = (object, method, listener) => {
    const original = object[method].bind(object)
    object[method] = (...args) => {
      const result = original(...args)
      listener(result, ...args)
      return result
    }
  }
  if (game.gl) {
    const count = (mode, vertices) => mode === game.gl.TRIANGLES && add(sum, 1, vertices / 3)
    after(game.gl, 'drawElements', (_, mode, vertices) => count(mode, vertices))
    after(game.gl, 'drawArrays', (_, mode, __, vertices) => count(mode, vertices))
    return sum
  }
  const bundles = new WeakMap()
  const watchPass = (pass, to) => {
    for (const name of ['draw', 'drawIndexed']) after(pass, name, (_, n, times = 1) => add(to, 1, (n * times) / 3))
    for (const name of ['drawIndirect', 'drawIndexedIndirect']) after(pass, name, () => add(to, 1, 0))
  }
  after(game.device, 'createRenderBundleEncoder', (encoder) => {
    const recorded = { calls: 0, triangles: 0 }
    watchPass(encoder, recorded)
    after(encoder, 'finish', (bundle) => bundles.set(bundle, recorded))
  })
  after(game.device, 'createCommandEncoder', (encoder, descriptor) => {
    // The overlay's own encoders have other labels.
    if (!descriptor?.label?.startsWith('renderContext')) return
    after(encoder, 'beginRenderPass', (pass) => {
      watchPass(pass, sum)
      after(pass, 'executeBundles', (_, list) => {
        for (const { calls, triangles } of list.map((bundle) => bundles.get(bundle))) add(sum, calls, triangles)
      })
    })
  })
  return sum
}

/**
 * The same for the game's latest `render` alone. The overlay draws a frame again to find its main view, and to paint over
 * a game that seems idle, as one does that waits for a slow GPU.
 */
export function countGameDraws(game) {
  const [made, { render }] = [countDraws(game), game]
  const latest = { calls: 0, triangles: 0 }
  game.render = () => {
    made.reset()
    render()
    Object.assign(latest, { calls: made.calls, triangles: made.triangles })
  }
  return latest
}

/** A value that takes `turns` rounds of arithmetic, which no compiler can skip. */
export function slowValue({ three: { TSL } }, seed, turns) {
  return TSL.Fn(() => {
    const value = TSL.float(seed).toVar()
    TSL.Loop(turns, () => void value.assign(value.mul(1.3).add(seed).sin()))
    return value
  })()
}

export function computeNode(game, name, { count = 64, turns = 1 } = {}) {
  const { TSL } = game.three
  const values = TSL.instancedArray(count, 'float')
  const node = TSL.Fn(() => {
    const value = values.element(TSL.instanceIndex)
    value.assign(slowValue(game, value.add(1), turns))
  })().compute(count)
  node.name = name
  return node
}

/** The `frame` verb's data, while the game draws. `tick` draws one frame. */
export async function frameData(hud, tick) {
  let reply
  void hud.run('frame').then((result) => (reply = result))
  while (!reply) await tick()
  if (!reply.ok) throw new Error(reply.text)
  return reply.data
}

/** Software GL falls many frames behind a game with a slow shader, unless the game waits for it. */
export async function gpuIdle({ gl, device }) {
  if (device) return device.queue.onSubmittedWorkDone()
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
  gl.flush()
  while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await new Promise((done) => setTimeout(done, 2))
  return gl.deleteSync(fence)
}
