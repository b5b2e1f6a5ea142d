import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { coinsRoom } from './samples/coins/serve-room.mjs'

const source = (path) => fileURLToPath(new URL(path, import.meta.url))

/** Vite sends a source map inside each bundled package, which triples what a new page has to load. */
const noPackageMaps = {
  name: 'no-package-maps',
  transform: {
    filter: { id: /\/node_modules\// },
    // Vite keeps the map of a file that comes back unchanged.
    handler: (code) => ({ code: `${code}\n`, map: { mappings: '' } }),
  },
}

/** The addons of r180 import three by its name, and must get their own release. */
const ownRelease = {
  name: 'own-release',
  resolveId: {
    filter: { id: /^three\/(webgpu|tsl)$/ },
    order: 'pre',
    handler: (id, importer) =>
      importer?.includes('/three-r180/') ? source(`node_modules/three-r180/build/${id.replace('/', '.')}.js`) : null,
  },
}

export default defineConfig(({ mode }) => ({
  plugins: [coinsRoom(), mode === 'bundled' && noPackageMaps],
  resolve: {
    alias: [
      { find: /^wirehud$/, replacement: source('overlay-gl/index.ts') },
      { find: /^wirehud\/react$/, replacement: source('overlay-gl/react/index.ts') },
      { find: /^wirehud\/auto$/, replacement: source('overlay-gl/auto/index.ts') },
      { find: /^wirehud\/engine$/, replacement: source('engine/index.ts') },
      { find: /^wirehud\/game$/, replacement: source('engine/components/index.ts') },
      { find: /^wirehud\/room$/, replacement: source('console/remote/room/index.ts') },
    ],
    dedupe: ['three'],
  },
  // Every page is scanned up front: a dependency found late would reload the page under a test.
  optimizeDeps: {
    entries: ['samples/**/*.html', 'test/**/*.html'],
    // Each browser test loads a new page, and two hundred source modules would take most of its time.
    ...(mode === 'bundled' && {
      include: ['wirehud', 'wirehud/react', 'wirehud/engine', 'wirehud/game', 'wirehud/auto'],
      force: true,
    }),
    rolldownOptions: { plugins: [ownRelease], output: { comments: mode === 'bundled' ? false : undefined } },
  },
  cacheDir: `node_modules/.vite/${mode}`,
  // Cross-origin isolation makes performance.now() fine enough for short scopes.
  server: { headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' } },
  test: {
    include: ['test/**/*.test.{js,jsx}'],
    setupFiles: ['test/seed.js'],
    testTimeout: 30_000,
    pool: 'threads',
    // Vitest leaves one core free, which on two cores is half of them.
    maxWorkers: '100%',
  },
}))
