// The line debugger's command lines, for the fixture and the MCP server.
import { NO_DEBUGGER } from '../../../engine/debugger/needs-plugin.ts'
import { quoteWord } from '../../parser.ts'
import type { DebugState } from '../../verbs/debug-state.ts'
import type { PageDriver } from './page-driver.ts'

export interface BreakOptions {
  /** An expression over the variables at the line. */
  readonly condition?: string | undefined
  /** Stops from this hit on. */
  readonly hit?: number | undefined
}

export function breakLine(place: string, { condition, hit }: BreakOptions): string {
  const words = [place, hit !== undefined && `hit ${hit}`, condition?.trim() && `if ${condition}`]
  return `break at ${quoteWord(words.filter(Boolean).join(' '))}`
}

export const localsLine = (frame: number, path: readonly string[]): string =>
  `locals ${frame} ${quoteWord(path.map((key) => `[${JSON.stringify(key)}]`).join(''))}`

export async function debugStateOf(driver: PageDriver): Promise<DebugState> {
  const state = ((await driver.run('breaks')).data as { debugger?: DebugState }).debugger
  if (!state) throw new Error(NO_DEBUGGER)
  return state
}
