import { type EncodedSourceMap, LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'

/** Both count from 1. */
export interface Place {
  readonly line: number
  readonly column: number
}

export function placeAt(code: string, offset: number): Place {
  const lines = code.slice(0, offset).split('\n')
  return { line: lines.length, column: lines.at(-1)!.length + 1 }
}

const traceMaps = new WeakMap<object, TraceMap>()

/** Where a place in compiled code was written. Code with no map is as it was written, and has no `source`. */
export function writtenAt(map: object | null | undefined, place: Place): (Place & { source?: string }) | null {
  if (!map) return place
  if (!(map as EncodedSourceMap).mappings) return null
  if (!traceMaps.has(map)) traceMaps.set(map, new TraceMap(map as EncodedSourceMap))
  const trace = traceMaps.get(map)!
  const needle = { line: place.line, column: place.column - 1 }
  let found = originalPositionFor(trace, needle)
  if (found.line === null) found = originalPositionFor(trace, { ...needle, bias: LEAST_UPPER_BOUND })
  return found.line === null ? null : { source: found.source ?? '', line: found.line, column: found.column + 1 }
}
