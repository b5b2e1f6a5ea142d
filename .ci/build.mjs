// Builds dist/: the modules with their types, and wirehud.js for a script tag.
import { execSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { build } from 'vite'
import { inlinePackages } from './inline-packages.mjs'

/** The script has its own copy of three's maths, which must not tell the page that it is there, nor take its random numbers. */
const unannounced = {
  name: 'unannounced-three',
  transform(code, id) {
    if (!id.includes('/three/src/')) return null
    const quiet = code
      .replaceAll("typeof __THREE_DEVTOOLS__ !== 'undefined'", 'false')
      .replaceAll('Math.random() * 0xffffffff | 0', 'wirehudRandom() * 0xffffffff | 0')
    return id.endsWith('Three.Core.js') ? quiet.replace("typeof window !== 'undefined'", 'false') : quiet
  },
}

/** A classic script is read in its page's encoding, which need not be UTF-8. */
const ascii = {
  name: 'ascii',
  generateBundle(_, { 'wirehud.js': script }) {
    script.code = script.code.replace(
      /[\x80-\uffff]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
  },
}

/** A script cannot load a part on demand, and the editor's libraries are large. The Vite plugin loads the modules. */
const withoutEditor = {
  name: 'without-editor',
  load: (id) =>
    id.endsWith('/features/editor/editor-window.ts')
      ? `export function openEditor() { throw new Error("wirehud.js has no editor. Take the script out, since the Vite plugin adds the overlay") }`
      : null,
}

/** Removes the spaces beside punctuation. Line ends stay for the preprocessor, and `${…}` is JavaScript. */
const squeezeGlsl = (template) =>
  template.replace(/\$\{[^}]*\}| ?([=,;*/?:{}<>|&]+) ?| ([+-]) (?=[\w(])/g, (all, mark, sign) => mark ?? sign ?? all)

/** A game's minifier leaves strings alone, so the comments and indents of shaders would reach its players. */
function trimShaders(folder) {
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.js'))) {
    const code = readFileSync(`${folder}/${name}`, 'utf8')
    if (!/\/\* (glsl|wgsl) \*\//.test(code)) continue
    const trimmed = code.replace(/(^ *| +)\/\/ .*$|^ +/gm, '')
    writeFileSync(`${folder}/${name}`, trimmed.replace(/(?<=\/\* glsl \*\/ )`[^`]*`/g, squeezeGlsl))
  }
}

rmSync('dist', { recursive: true, force: true })
execSync('npx tsc', { stdio: ['ignore', 2, 2] })
trimShaders('dist/overlay-gl/backends/webgl/pass')
trimShaders('dist/overlay-gl/backends/webgpu/pass/native')
await inlinePackages('dist')
chmodSync('dist/console/remote/bin.js', 0o755)
await build({
  configFile: false,
  logLevel: 'error',
  plugins: [unannounced, withoutEditor, ascii],
  resolve: { alias: [{ find: /^three$/, replacement: resolve('node_modules/three/src/Three.Core.js') }] },
  build: {
    emptyOutDir: false,
    lib: { entry: 'overlay-gl/auto/script.ts', formats: ['iife'], name: 'wirehudScript', fileName: () => 'wirehud.js' },
    rolldownOptions: {
      treeshake: { moduleSideEffects: (id) => !id.includes('/node_modules/three/') },
      output: {
        intro: 'let wirehudIds = 0; const wirehudRandom = () => (wirehudIds = (wirehudIds + 0.618033988749895) % 1);',
        postBanner:
          '/*! wirehud, with parts of three.js, three-mesh-bvh, troika, Typr, fflate and zustand: MIT licence. woff2otf: Apache 2.0. JetBrains Mono: OFL. */',
      },
    },
  },
})
