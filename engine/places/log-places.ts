import { pluginLink, type SourcePlace } from '../debugger/plugin-link.ts'
import type { LogOrigin } from '../log/log-ring.ts'
import type { PlacedFrame, Places } from './places.ts'

export interface LogPlace {
  /** The line that threw, or else the line that logged. */
  readonly place: SourcePlace | null
  /** Only for a line with an Error. */
  readonly stack?: PlacedFrame[]
}

export function logPlace(places: Places, origin: LogOrigin = {}): LogPlace {
  const { error } = origin
  // An event names the last `throw`, which in instrumented code may be one that only passes the value on.
  const trace = origin.trace instanceof Event && pluginLink()?.debugger ? undefined : origin.trace
  if (!error) return { place: places.ofTrace(trace) }
  const stack = places.stackOf(error)
  return { place: stack.length > 0 ? stack[0].place : places.ofTrace(trace), stack }
}
