import type { FrameProfile } from '../../../engine/profiling/frame-log.ts'
import { isStall, type Scope } from '../../../engine/profiling/scope-ring.ts'

/** Boxes closer than this share of the width fall on one pixel, and only the first is kept. */
const RESOLUTION = 1 / 500

/** `from` and `to` are shares of the chart's width. */
export interface FlameBox {
  readonly scope: Scope
  from: number
  to: number
}

/** Lays a frame's scopes along a time axis that is `spanMs` long. */
export function boxesByTime({ scopes }: FrameProfile, spanMs: number): FlameBox[] {
  const reached: number[] = []
  return scopes
    .map((scope) => ({ scope, from: scope.startMs / spanMs, to: (scope.startMs + scope.ms) / spanMs }))
    .filter(({ scope, from, to }) => {
      if (to < (reached[scope.depth] ?? -1) + RESOLUTION) return false
      reached[scope.depth] = Math.max(to, from + RESOLUTION)
      return true
    })
}

/** The same nesting with no time in it, for `?golden`: each scope without children gets an equal share. */
export function boxesByShape({ scopes }: FrameProfile): FlameBox[] {
  const steady = scopes.filter((scope) => !isStall(scope) && scope.kind !== 'overlay')
  const open: FlameBox[] = []
  let leaves = 0
  const boxes = steady.map((scope, i) => {
    const box = { scope, from: leaves, to: leaves }
    open.length = scope.depth
    open.push(box)
    if (!(steady[i + 1]?.depth > scope.depth)) leaves++
    open.forEach((outer) => {
      outer.to = leaves
    })
    return box
  })
  return boxes.map(({ scope, from, to }) => ({ scope, from: from / leaves, to: to / leaves }))
}
