import { pluginLink } from './plugin-link.ts'

/** Enough to reach the game's call from inside a render. */
const TRACE_DEPTH = 40

/** The calls that led here, or nothing without the Vite plugin. Most of its cost comes only when `stack` is read. */
export function takeTrace(): Error | undefined {
  if (!pluginLink()) return undefined
  const limit = Error.stackTraceLimit
  Reflect.set(Error, 'stackTraceLimit', TRACE_DEPTH)
  const trace = new Error()
  Reflect.set(Error, 'stackTraceLimit', limit)
  return trace
}
