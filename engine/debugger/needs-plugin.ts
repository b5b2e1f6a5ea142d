import type { LineDebugger } from './line-debugger.ts'
import { pluginLink, type Sources } from './plugin-link.ts'

const howToAdd = (options: string): string =>
  `In vite.config, import wirehud from 'wirehud/vite', and add plugins: [wirehud(${options})]. Then open the game from the dev server`

export const NO_DEBUGGER = `the line debugger needs the Vite plugin. ${howToAdd('{ debug: true }')}`

/** Throws, and says how to add the plugin. */
export function projectSources(): Sources {
  const link = pluginLink()
  if (!link) throw new Error(`source files come from the Vite plugin. ${howToAdd('{ debug: true, edit: true }')}`)
  return link.sources
}

/** Throws, and says how to add the plugin or its option. */
export function lineDebugger(): LineDebugger {
  const link = pluginLink()
  if (!link) throw new Error(NO_DEBUGGER)
  if (!link.debugger) throw new Error('the line debugger is off. In vite.config, write wirehud({ debug: true })')
  return link.debugger
}
