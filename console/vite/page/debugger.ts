// Runs in the page under `debug: true`, before the game's first line, so that stored breakpoints catch its start.
import type { LineDebugger } from '../../../engine/debugger/line-debugger.ts'

export function createDebugger(_options: { storage?: boolean | string }): LineDebugger | null {
  return null
}
