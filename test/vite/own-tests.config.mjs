// Runs our unit tests with engine/, console/ and overlay-gl/ instrumented. The probes are dist's, so build first.
import { relative, resolve } from 'node:path'
import { mergeConfig, normalizePath } from 'vite'
import { instrument } from '../../dist/console/vite/instrument/index.js'
import base from '../../vite.config.mjs'

function pathOf(id) {
  const path = normalizePath(relative('.', id))
  return /^(engine|console|overlay-gl)\/.*\.tsx?$/.test(path) ? path : null
}

export default (environment) =>
  mergeConfig(base(environment), {
    root: resolve('.'),
    plugins: [instrument({ pathOf, probes: normalizePath(resolve('dist/engine/debugger/probes/index.js')) })],
    test: {
      setupFiles: ['test/vite/own-tests-setup.js'],
      testTimeout: 240_000,
      server: { deps: { external: [/\/dist\/engine\/debugger\//] } },
    },
  })
