import { test } from './fixture.js'

/** The two graphics APIs under `WebGPURenderer`. */
export const NODE_BACKENDS = [
  { backend: 'webgpu' },
  { backend: 'fallback' },
  { backend: 'webgpu', release: 'r180', long: true },
  { backend: 'fallback', release: 'r180', long: true },
]
export const BACKENDS = [{ backend: 'webgl' }, ...NODE_BACKENDS]

/** Declares the tests of `body` once for each backend. `createGame` then makes its games on that one. */
export function onEach(backends, body) {
  for (const { backend, release, long } of backends) {
    test.describe([`on ${backend}`, release, long && '@long'].filter(Boolean).join(' '), () => {
      test.beforeEach(({ run }) => run((choice) => void Object.assign(gameDefaults, choice), { backend, release }))
      body({ backend, release })
    })
  }
}
