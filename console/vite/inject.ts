// Loads the plugin's link and the overlay into each page, ahead of the game.
import { readFileSync } from 'node:fs'
import type { HtmlTagDescriptor, Plugin } from 'vite'
import { PLUGIN } from '../../engine/debugger/plugin-link.ts'
import type { PlainOptions } from '../plain-options.ts'
import { ownPath } from './paths/own-path.ts'
import { type LinkSettings, linkPage } from './page/link.ts'
import { ENDPOINT } from './page/protocol.ts'

const CLIENT = '/@wirehud/client'
const START = '/@wirehud/start'
const CLASSIC = '/@wirehud/classic.js'

/** Vite's scan does not see our modules, and reloads the page when it finds a package late. */
function packagesToBundle(debug: boolean): string[] {
  // The scan does not bundle a linked package, so a game's `wirehud/react` would be a second copy.
  const linked = !ownPath('').includes('/node_modules/')
  return [
    'three',
    'wirehud',
    'wirehud/auto',
    ...(linked ? ['wirehud/react', 'wirehud/engine', 'wirehud/game'] : []),
    ...(debug ? ['wirehud > diff', 'wirehud > jsep'] : []),
  ]
}

/** An `early` script can run before a module script in the head does. */
function scriptsOf(html: string): { early: boolean; modules: boolean } {
  const tags = html.replace(/<!--.*?-->/gs, '').match(/<script\b[^>]*>/gi) ?? []
  const typeOf = (tag: string): string => /\stype\s*=\s*["']?([^\s"'>]+)/i.exec(tag)?.[1].toLowerCase() ?? 'script'
  const modules = tags.filter((tag) => typeOf(tag) === 'module' && !tag.includes('/@vite/client'))
  const early = tags.some((tag) => typeOf(tag).endsWith('script')) || modules.some((tag) => /\sasync\b/i.test(tag))
  return { early, modules: modules.length > 0 }
}

const script = (attrs: Record<string, string>): HtmlTagDescriptor => ({
  tag: 'script',
  attrs,
  injectTo: 'head-prepend',
})

export function injectOverlay(options: PlainOptions, { debug, edit }: { debug: boolean; edit: boolean }): Plugin {
  let base = '/'
  const withBase = (path: string): string => base + path.slice(1)
  const settings = (): string => {
    const link: LinkSettings = { key: PLUGIN.description!, url: withBase(ENDPOINT), writable: edit, options }
    return JSON.stringify(link)
  }
  const startModule = (): string =>
    [
      `import { start } from ${JSON.stringify(ownPath('console/vite/page/start.js'))}`,
      debug ? `import { createDebugger } from ${JSON.stringify(ownPath('console/vite/page/debugger.js'))}` : '',
      `const settings = ${settings()}`,
      `start(settings, ${debug ? 'createDebugger(settings.options)' : 'null'}, import.meta.hot)`,
    ].join('\n')
  const classicScript = (): string =>
    `(${String(linkPage)})(${settings()}, null);\n${readFileSync(ownPath('wirehud.js'), 'utf8')}`

  return {
    name: 'wirehud',
    config({ optimizeDeps }) {
      const excluded = optimizeDeps?.exclude ?? []
      const include = packagesToBundle(debug).filter((name) => !excluded.includes(name.split(/[/ ]/)[0]))
      return { optimizeDeps: { include }, resolve: { dedupe: ['three'] } }
    },
    configResolved(config) {
      base = config.base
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
    // After Vite's own step, since lines that are added before it shift the source maps of inline scripts.
    transformIndexHtml(html) {
      const { early, modules } = scriptsOf(html)
      const module = (id: string): HtmlTagDescriptor => script({ type: 'module', src: withBase(id) })
      if (!early) return [module(CLIENT)]
      // A game of classic scripts has its own three, and our modules would bring another.
      return [script({ src: withBase(CLASSIC) }), module(modules ? CLIENT : START)]
    },
  }
}
