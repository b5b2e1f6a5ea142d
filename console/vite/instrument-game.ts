// Chooses the modules that `debug` instruments.
import { readFileSync } from 'node:fs'
import { createFilter, type FilterPattern, type HookHandler, type Plugin } from 'vite'
import { instrument } from './instrument/index.ts'
import { fileOf, gameModules, SCRIPT } from './paths/game-modules.ts'
import { ownPath } from './paths/own-path.ts'
import { placeAt, writtenAt } from './server/places.ts'
import { TRIAL } from './server/trial.ts'

/** A classic worker cannot import the probes. */
const CLASSIC_WORKER = /[?&]worker_file&type=(classic|ignore)/
/** The debugger knows one script for each path, so a page's later inline scripts are left out. */
const FIRST_INLINE_SCRIPT = /\.html\?html-proxy&index=0\.js$/

const isCode = (id: string): boolean =>
  FIRST_INLINE_SCRIPT.test(id) || (SCRIPT.test(fileOf(id)) && !CLASSIC_WORKER.test(id) && !id.endsWith(TRIAL))

/** Vite's map of an inline script leaves out the page's text. It stays out if a plugin has moved the page's lines. */
function addPageText(map: { sourcesContent?: unknown }, code: string, file: string): void {
  const page = readFileSync(file, 'utf8')
  const place = writtenAt(map, placeAt(code, code.search(/\S/)))
  const [firstLine] = code.trim().split('\n')
  if (place && page.split('\n')[place.line - 1]?.includes(firstLine)) map.sourcesContent = [page]
}

export function instrumentGame(include?: FilterPattern, exclude?: FilterPattern): Plugin[] {
  let pathOf: (id: string) => string | null
  const plugin = instrument({ pathOf: (id) => pathOf(id), probes: ownPath('engine/debugger/probes/index.js') })
  const addProbes = plugin.transform as HookHandler<NonNullable<Plugin['transform']>>
  const prepare: Plugin = {
    name: 'wirehud:choose-files',
    configResolved(config) {
      const gamePath = gameModules(config)
      const chosen = createFilter(include, exclude, { resolve: config.root })
      pathOf = (id) => (isCode(id) && chosen(fileOf(id)) ? gamePath(id) : null)
    },
    transform: {
      order: 'pre',
      handler(code, id) {
        if (FIRST_INLINE_SCRIPT.test(id) && pathOf(id)) addPageText(this.getCombinedSourcemap(), code, fileOf(id))
      },
    },
  }
  const forBrowser: Plugin = {
    ...plugin,
    transform(code, id, options) {
      return options?.ssr ? null : addProbes.call(this, code, id, options)
    },
  }
  return [prepare, forBrowser]
}
