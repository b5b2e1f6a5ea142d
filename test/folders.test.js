// The rules of the layout that the linter cannot state.
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path/posix'
import { expect, test } from 'vitest'

const SOURCES = Object.fromEntries(
  ['engine', 'console', 'overlay-gl']
    .flatMap((top) => readdirSync(top, { recursive: true }).map((path) => join(top, path.replaceAll('\\', '/'))))
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => [path, readFileSync(path, 'utf8')]),
)

/** Pairs of importer and imported, with type imports, re-exports and `import()`. */
const importsOf = (sources) =>
  Object.entries(sources).flatMap(([path, text]) =>
    [...text.matchAll(/(?:from|import)\s*\(?'(\.[^']+)'/g)].map(([, target]) => [path, join(dirname(path), target)]),
  )

/** One circle of imports between folders, or null. A folder deeper than `levels` counts as its ancestor. */
function findCircle(sources, levels) {
  const folderOf = (path) => dirname(path).split('/').slice(0, levels).join('/')
  const imported = new Map()
  for (const [from, to] of importsOf(sources).map((pair) => pair.map(folderOf))) {
    if (from !== to) imported.set(from, new Set(imported.get(from)).add(to))
  }
  const cleared = new Set()
  const search = (folder, trail) => {
    if (trail.includes(folder)) return [...trail.slice(trail.indexOf(folder)), folder]
    if (cleared.has(folder)) return null
    for (const next of imported.get(folder) ?? []) {
      const circle = search(next, [...trail, folder])
      if (circle) return circle
    }
    cleared.add(folder)
    return null
  }
  return [...imported.keys()].map((folder) => search(folder, [])).find(Boolean) ?? null
}

/** A context, one of its types or objects, or the parts of three's renderer that hold them. */
const GPU_CODE =
  /getContext\((?!\s*'2d')|\bWebGL2?(RenderingContext|Texture|Framebuffer|Program|Query|Buffer)\b|\bGPU[A-Z]\w+|__webgl|\brenderer\.(state|properties)\b|renderBufferDirect/
const gpuCodeOutsideBackends = (sources) =>
  Object.keys(sources).filter((path) => !/^overlay-gl\/backends\/\w+\//.test(path) && GPU_CODE.test(sources[path]))

test.each([2, 3, Infinity])('no folders import each other in a circle, counting %d levels', (levels) => {
  expect(findCircle(SOURCES, levels)).toBeNull()
})

test('a circle is found through type imports, lazy imports and subfolders', () => {
  const planted = {
    'engine/a/one.ts': "import type { B } from '../b/deep/two.ts'",
    'engine/b/three.ts': "import('../c/four.ts')",
    'engine/c/four.ts': "export { a } from '../a/one.ts'",
  }
  expect(findCircle(planted, 2)).toEqual(['engine/a', 'engine/b', 'engine/c', 'engine/a'])
  expect(findCircle(planted, 3)).toBeNull()
})

test('only a backend touches GL or WebGPU', () => {
  // The page driver asks a canvas of its own whether the browser has WebGL at all, before there is a renderer.
  expect(gpuCodeOutsideBackends(SOURCES)).toEqual(['console/remote/driver/in-page.ts'])
  const moved = { 'overlay-gl/frame/timer.ts': SOURCES['overlay-gl/backends/webgl/gpu-timer.ts'] }
  expect(gpuCodeOutsideBackends(moved)).toEqual(['overlay-gl/frame/timer.ts'])
})

test('the root of overlay-gl holds the entry point, attach and the hud', () => {
  const files = Object.keys(SOURCES).filter((path) => dirname(path) === 'overlay-gl')
  expect(files.sort()).toEqual(['overlay-gl/attach.ts', 'overlay-gl/hud.ts', 'overlay-gl/index.ts'])
})
