// Loads the plugin's link and the overlay into each page, ahead of the game.
import { readFileSync } from 'node:fs'
import type { HtmlTagDescriptor, Plugin } from 'vite'
import { PLUGIN } from '../../engine/debugger/plugin-link.ts'
import type { PlainOptions } from '../plain-options.ts'
import { ownPath } from './own-path.ts'
import { type LinkSettings, linkPage } from './page/link.ts'
import { ENDPOINT } from './page/protocol.ts'

const CLIENT = '/@wirehud/client'
const START = '/@wirehud/start'
const CLASSIC = '/@wirehud/classic.js'

/** Vite's scan does not see our modules, and reloads the page when it finds a package late. */
const PACKAGES = ['three', 'wirehud', 'wirehud/auto']

/** Whether a script of the page can run before a module script in its head does. */
function hasEarlyScript(html: string): boolean {
  const tags = html.replace(/<!--.*?-->/gs, '').match(/<script\b[^>]*>/gi) ?? []
  return tags.some((tag) => {
    const type = /\stype\s*=\s*["']?([^\s"'>]+)/i.exec(tag)?.[1].toLowerCase()
    return type === 'module' ? /\sasync\b/i.test(tag) : !type || type.endsWith('script')
  })
}

const script = (attrs: Record<string, string>): HtmlTagDescriptor => ({
  tag: 'script',
  attrs,
  injectTo: 'head-prepend',
})

export function injectOverlay(options: PlainOptions, { debug, edit }: { debug: boolean; edit: boolean }): Plugin {
  let settings: LinkSettings
  const startModule = (): string =>
    [
      `import { start } from ${JSON.stringify(ownPath('console/vite/page/start.js'))}`,
      debug ? `import { createDebugger } from ${JSON.stringify(ownPath('console/vite/page/debugger.js'))}` : '',
      `const settings = ${JSON.stringify(settings)}`,
      `start(settings, ${debug ? 'createDebugger(settings.options)' : 'null'}, import.meta.hot)`,
    ].join('\n')
  const classicScript = (): string =>
    `(${String(linkPage)})(${JSON.stringify(settings)}, null);\n${readFileSync(ownPath('wirehud.js'), 'utf8')}`

  return {
    name: 'wirehud',
    config({ optimizeDeps }) {
      const excluded = optimizeDeps?.exclude ?? []
      const include = PACKAGES.filter((name) => !excluded.includes(name.split(/[/ ]/)[0]))
      return { optimizeDeps: { include }, resolve: { dedupe: ['three'] } }
    },
    configResolved({ base }) {
      settings = { key: PLUGIN.description!, url: base + ENDPOINT.slice(1), writable: edit, options }
    },
    configureServer({ middlewares }) {
      middlewares.use((request, response, next) => {
        if (!request.url?.endsWith(CLASSIC)) return next()
        response.writeHead(200, { 'Content-Type': 'text/javascript; charset=utf-8' }).end(classicScript())
      })
    },
    resolveId: (id) => (id === CLIENT || id === START ? id : null),
    load(id) {
      if (id === CLIENT) return `import '${START}'\nimport 'wirehud/auto'`
      return id === START ? startModule() : null
    },
    // Before Vite's own step, which adds the base to these addresses.
    transformIndexHtml: {
      order: 'pre',
      handler: (html) => [
        ...(hasEarlyScript(html) ? [script({ src: CLASSIC })] : []),
        script({ type: 'module', src: CLIENT }),
      ],
    },
  }
}
