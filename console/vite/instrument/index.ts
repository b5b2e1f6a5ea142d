import type { EncodedSourceMap } from '@jridgewell/trace-mapping'
import type { Program } from 'estree'
import type { Plugin } from 'vite'
import { isModule } from './tree.ts'
import { addProbes } from './transform.ts'

export interface InstrumentOptions {
  /** Gives a module's path from the project's root, or null if it is to be left alone. */
  readonly pathOf: (id: string) => string | null
  /** What instrumented code imports `engine/debugger/probes` by. */
  readonly probes: string
}

const fileName = (url: string): string => url.split('?')[0].split('/').at(-1)!

/** Adds probes to the game's files, after Vite's own TypeScript and JSX step. */
export function instrument({ pathOf, probes }: InstrumentOptions): Plugin {
  /** The names of files that were fetched as a classic script or worker is. Those cannot import the probes. */
  const classic = new Set<string>()
  return {
    name: 'wirehud:instrument',
    apply: 'serve',
    configureServer({ middlewares }) {
      middlewares.use(({ url = '', headers }, _, next) => {
        if (headers['sec-fetch-mode'] !== 'cors' && !url.includes('type=module')) classic.add(fileName(url))
        next()
      })
    },
    transform(code, id) {
      const path = pathOf(id)
      if (path === null) return null
      try {
        const program = this.parse(code) as unknown as Program
        if (!isModule(program) && classic.has(encodeURI(fileName(path)))) return null
        const map = this.getCombinedSourcemap() as EncodedSourceMap
        const probed = addProbes({ path, code, program, map }, probes)
        return { code: probed.code, map: { version: 3, names: [], sources: [id], mappings: probed.mappings } }
      } catch (error) {
        this.warn(`${path} runs without the line debugger: ${(error as Error).message}`)
        return null
      }
    },
  }
}
