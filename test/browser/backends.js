import { test } from './fixture.js'
import { NODE_PIPELINES } from './node-pipelines.js'
import { PIPELINES } from './pipelines.js'
import { longUnless } from './tags.js'

/** The two graphics APIs under `WebGPURenderer`. */
export const NODE_BACKENDS = [
  { backend: 'webgpu' },
  { backend: 'fallback', long: true },
  { backend: 'webgpu', release: 'r180', long: true },
  { backend: 'fallback', release: 'r180', long: true },
]
export const BACKENDS = [{ backend: 'webgl' }, ...NODE_BACKENDS]
/** For tests of what does not depend on three's release. */
export const NEWEST_BACKENDS = BACKENDS.filter(({ release }) => !release)

/** Ends the title of a test whose cases on `WebGPURenderer` run in `test:long`. */
export const longOnNodes = (backend) => (backend === 'webgl' ? '' : ' @long')

/** r180 has no reversed depth, and its canvas options are as the newest release's. */
const R180_PIPELINES = ['ACES with MSAA', 'bloom', 'straight to the canvas', 'inset viewport']

/** A backend's pipelines, each with the end of its test's title. `composer` is the one that WebGL runs in `npm test`. */
export function pipelinesOf({ backend, release }, composer) {
  if (release) return R180_PIPELINES.map((name) => [name, ''])
  const quick = { webgl: ['plain', 'ACES with MSAA', composer], webgpu: ['ACES with MSAA'], fallback: ['bloom'] }[
    backend
  ]
  return Object.keys(backend === 'webgl' ? PIPELINES : NODE_PIPELINES).map((name) => [name, longUnless(name, ...quick)])
}
/** For a test that is too slow to run on each of them every time. */
export const LONG_ON_NODES = BACKENDS.map((each) => ({ ...each, long: each.backend !== 'webgl' }))

/** Declares the tests of `body` once for each backend. `createGame` then makes its games on that one. */
export function onEach(backends, body) {
  for (const { backend, release, long } of backends) {
    test.describe([`on ${backend}`, release, long && '@long'].filter(Boolean).join(' '), () => {
      test.beforeEach(({ run }) => run((choice) => void Object.assign(gameDefaults, choice), { backend, release }))
      body({ backend, release })
    })
  }
}
