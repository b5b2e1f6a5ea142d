import { relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { normalizePath, type Plugin } from 'vite'
import { instrument } from './instrument/index.ts'

const own = (path: string): string => normalizePath(fileURLToPath(new URL(path, import.meta.url)))

export default function wirehud({ debug = false, edit: _edit = false, ...options } = {}): Plugin[] {
  let root = ''
  const modules: Record<string, string> = {
    '/@wirehud/start': [
      `import { start } from ${JSON.stringify(own('./page/start.js'))}`,
      `import { createDebugger } from ${JSON.stringify(own('./page/debugger.js'))}`,
      `const options = ${JSON.stringify(options)}`,
      `start(options, ${debug ? 'createDebugger(options)' : 'null'})`,
    ].join('\n'),
    '/@wirehud/client': "import '/@wirehud/start'\nimport 'wirehud/auto'",
  }
  const page: Plugin = {
    name: 'wirehud',
    apply: 'serve',
    config: () => ({ optimizeDeps: { include: ['wirehud', 'wirehud/auto'] } }),
    configResolved(config) {
      root = config.root
    },
    resolveId: (id) => (id in modules ? id : null),
    load: (id) => modules[id],
    transformIndexHtml: () => [
      { tag: 'script', attrs: { type: 'module', src: '/@wirehud/client' }, injectTo: 'head-prepend' },
    ],
  }
  const pathOf = (id: string): string | null =>
    id.startsWith(`${root}/`) && /\.[jt]sx?$/.test(id) && !id.includes('/node_modules/') ? relative(root, id) : null
  return debug ? [page, instrument({ pathOf, probes: own('../../engine/debugger/probes/index.js') })] : [page]
}
