import { normalizePath, type Plugin } from 'vite'
import { SourceServer } from './source-server.ts'
import { endTrials } from './trial.ts'

/** Serves the project's source files to its pages, and holds back edits that do not compile. */
export function serveSources(writable: boolean): Plugin[] {
  let sources: SourceServer | undefined
  const plugin: Plugin = {
    name: 'wirehud:sources',
    enforce: 'pre',
    configureServer(server) {
      sources = new SourceServer(server, writable)
      server.middlewares.use(sources.middleware)
    },
    load: (id, options) => (options?.ssr ? null : sources?.edits.standIn(id)),
    transform: {
      order: 'pre',
      handler(code, id, options) {
        if (!options?.ssr) sources?.edits.served(id, code)
      },
    },
    // Vite waits for this before it forgets the file's compiled code.
    watchChange: (file) => sources?.changed(normalizePath(file)),
    handleHotUpdate: {
      order: 'post',
      handler: ({ file }) => (sources!.edits.standIn(file) === null ? undefined : []),
    },
  }
  return [plugin, endTrials()]
}
