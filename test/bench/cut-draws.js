/** Where each draw call has its count of vertices, and of instances. */
const COUNTS = { drawArrays: [2], drawElements: [1], drawArraysInstanced: [2, 3], drawElementsInstanced: [1, 4] }

/**
 * Software GL takes both cores and empties their caches between frames, which a GPU does not. Cutting each draw call to
 * one primitive takes that away, and leaves the main thread all its calls and uploads.
 */
export function cutDraws(gl, applies = () => true) {
  for (const [name, [vertices, instances]] of Object.entries(COUNTS)) {
    const original = gl[name].bind(gl)
    gl[name] = (...args) => {
      if (!applies()) return original(...args)
      args[vertices] = Math.min(args[vertices], 3)
      if (instances) args[instances] = 1
      return original(...args)
    }
  }
  return () => Object.keys(COUNTS).forEach((name) => delete gl[name])
}

/** The same on WebGPU, where both kinds of draw call begin with their counts of vertices and of instances. */
export function cutWebGPUDraws() {
  const { prototype } = GPURenderPassEncoder
  const originals = Object.fromEntries(['draw', 'drawIndexed'].map((name) => [name, prototype[name]]))
  for (const [name, original] of Object.entries(originals)) {
    prototype[name] = function (vertices, _instances, ...rest) {
      original.call(this, Math.min(vertices, 3), 1, ...rest)
    }
  }
  return () => Object.assign(prototype, originals)
}
