import * as vite from 'vite'
import { checkVersion } from '../../engine/base/peers.ts'
import { injectOverlay } from './inject.ts'
import { instrumentGame } from './instrument-game.ts'
import { checkPluginOptions, type PluginOptions } from './options.ts'
import { serveSources } from './server/index.ts'
import { updateInPause } from './update-in-pause.ts'

export type { PluginOptions }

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
    updateInPause(),
    ...serveSources(edit),
    ...(debug ? instrumentGame(include, exclude) : []),
  ]
  return [switchOff(), ...development.map((plugin) => ({ ...plugin, apply: servesPages }))]
}
