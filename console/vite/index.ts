import * as vite from 'vite'
import { checkVersion } from '../../engine/base/peers.ts'
import { fileOf, gameModules, SCRIPT } from './game-modules.ts'
import { injectOverlay } from './inject.ts'
import { instrument } from './instrument/index.ts'
import { checkPluginOptions, type PluginOptions } from './options.ts'
import { ownPath } from './own-path.ts'
import { serveSources } from './server/index.ts'
import { TRIAL } from './server/trial.ts'

export type { PluginOptions }

/** A classic worker cannot import the probes. */
const CLASSIC_WORKER = /[?&]worker_file&type=(classic|ignore)/

/** Vitest runs the project's configuration too, with plugins of its own added. */
function servesPages({ plugins = [] }: vite.UserConfig, { command }: vite.ConfigEnv): boolean {
  const all = (plugins as unknown[]).flat(Infinity) as (Partial<vite.Plugin> | null)[]
  return command === 'serve' && !all.some((plugin) => /^vitest(:|$)/.test(plugin?.name ?? ''))
}

const switchOff = (): vite.Plugin => ({
  name: 'wirehud:off',
  apply: 'build',
  config: {
    order: 'post',
    handler(config) {
      // Since Vite 6, a list of conditions replaces the defaults. Vite 5 adds it to them, and exports none.
      const given = config.resolve?.conditions ?? config.environments?.client?.resolve?.conditions
      const defaults = given ? [] : (vite.defaultClientConditions ?? [])
      return { resolve: { conditions: ['wirehud-off', ...defaults] } }
    },
  },
})

function instrumentGame({ include, exclude }: PluginOptions): vite.Plugin[] {
  let pathOf: (id: string) => string | null
  const choose: vite.Plugin = {
    name: 'wirehud:choose-files',
    configResolved(config) {
      const gamePath = gameModules(config)
      const chosen = vite.createFilter(include, exclude, { resolve: config.root })
      pathOf = (id) => {
        const file = fileOf(id)
        const wanted = SCRIPT.test(file) && chosen(file) && !CLASSIC_WORKER.test(id) && !id.endsWith(TRIAL)
        return wanted ? gamePath(id) : null
      }
    },
  }
  return [choose, instrument({ pathOf: (id) => pathOf(id), probes: ownPath('engine/debugger/probes/index.js') })]
}

/**
 * Puts the overlay on every page of the dev server, and switches wirehud off in a build.
 * @example export default defineConfig({ plugins: [wirehud({ debug: true, edit: true })] })
 */
export default function wirehud(options: PluginOptions = {}): vite.Plugin[] {
  checkVersion('wirehud/vite', 'vite', vite.version)
  checkPluginOptions(options)
  const { debug = false, edit = false, include, exclude, ...overlay } = options
  const development = [
    injectOverlay(overlay, { debug, edit }),
    ...serveSources(edit),
    ...(debug ? instrumentGame({ include, exclude }) : []),
  ]
  return [switchOff(), ...development.map((plugin) => ({ ...plugin, apply: servesPages }))]
}
