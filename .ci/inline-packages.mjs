// Copies the code that we use of some packages into the built modules that import it. As dependencies, they would bring
// their own peer ranges into every game: three r180 for navcat, and React 18 and immer 9 for zustand. Of troika we use
// only the font parser, and as an optional peer it would make webpack warn in every game that lacks it.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, isAbsolute, resolve } from 'node:path'
import { build } from 'vite'

/** Each package, with those that come with it. */
const INLINED = {
  navcat: ['navcat', 'mathcat'],
  zustand: ['zustand'],
  'troika-three-text': ['troika-three-text', 'troika-worker-utils'],
}

const licenceOf = (name) => `/*! ${name}\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8').trim()}\n*/`

function inline(file, packages) {
  const isInlined = (id) => packages.includes(id.split('/')[0])
  return build({
    configFile: false,
    logLevel: 'error',
    build: {
      outDir: dirname(file),
      emptyOutDir: false,
      minify: false,
      target: 'es2022',
      lib: { entry: file, formats: ['es'], fileName: () => basename(file) },
      rolldownOptions: {
        external: (id, importer) => id === 'react' || (importer === file && !isAbsolute(id) && !isInlined(id)),
        makeAbsoluteExternalsRelative: false,
        output: { postBanner: packages.map(licenceOf).join('\n') },
      },
    },
  })
}

export async function inlinePackages(folder) {
  for (const path of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.js'))) {
    const file = resolve(folder, path)
    const code = readFileSync(file, 'utf8')
    const imported = Object.keys(INLINED).filter((name) => code.includes(` from '${name}`))
    if (imported.length > 0)
      await inline(
        file,
        imported.flatMap((name) => INLINED[name]),
      )
  }
}
