import { pluginLink } from './plugin-link.ts'

/** Enough to reach the game's call from inside a render. */
const TRACE_DEPTH = 40

/** The calls that led here, or nothing without the Vite plugin. Its text is made only when `stack` is read. */
export function takeTrace(depth = TRACE_DEPTH): Error | undefined {
  if (!pluginLink()) return undefined
  const limit = Error.stackTraceLimit
  Reflect.set(Error, 'stackTraceLimit', depth)
  const trace = new Error()
  Reflect.set(Error, 'stackTraceLimit', limit)
  return trace
}
