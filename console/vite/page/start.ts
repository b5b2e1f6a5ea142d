// Runs in the page, before the overlay and the game.
import type { LineDebugger } from '../../../engine/debugger/line-debugger.ts'
import { PLUGIN, type PluginLink, type Sources } from '../../../engine/debugger/plugin-link.ts'

export function start(options: object, lineDebugger: LineDebugger | null): void {
  const link: PluginLink = { options, sources: {} as Sources, debugger: lineDebugger }
  Object.assign(globalThis, { [PLUGIN]: link })
}
