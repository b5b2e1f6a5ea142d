import { bytesText, plural } from '../base/text.ts'
import type { FrameProfile } from './frame-log.ts'
import type { Scope } from './scope-ring.ts'

export interface ScopeTotal {
  readonly name: string
  calls: number
  /** Without the scopes inside it. */
  selfMs: number
  totalMs: number
}

/** The scopes added up by name, in the order they first began. */
export function scopeTotals(scopes: readonly Scope[]): ScopeTotal[] {
  const totals = new Map<string, ScopeTotal>()
  const open: { total: ScopeTotal; depth: number }[] = []
  for (const { name, depth, ms, count } of scopes) {
    const total = totals.get(name) ?? { name, calls: 0, selfMs: 0, totalMs: 0 }
    totals.set(name, total)
    while (open.length > 0 && open[open.length - 1].depth >= depth) open.pop()
    if (open.length > 0) open[open.length - 1].total.selfMs -= ms
    total.calls += count || 1
    total.selfMs += ms
    // A recursive scope's time is already in its outermost call.
    if (!open.some((outer) => outer.total === total)) total.totalMs += ms
    open.push({ total, depth })
  }
  return [...totals.values()]
}

export const bySelfTime = (a: ScopeTotal, b: ScopeTotal): number => b.selfMs - a.selfMs

export type Stalls = Record<'compile' | 'texture' | 'buffer', { count: number; bytes: number; ms: number }>

export function stallsOf({ scopes }: FrameProfile): Stalls {
  const sum = (kind: Scope['kind']): Stalls['compile'] => {
    const total = { count: 0, bytes: 0, ms: 0 }
    for (const scope of scopes.filter((other) => other.kind === kind)) {
      total.count += scope.count
      total.bytes += scope.bytes
      total.ms += scope.ms
    }
    return total
  }
  return { compile: sum('compile'), texture: sum('texture'), buffer: sum('buffer') }
}

/** `2 shader compiles, 1 texture upload (4.0 MB)`, or '' if there was none. */
export function stallsText({ compile, texture, buffer }: Stalls): string {
  return [
    compile.count > 0 && plural(compile.count, 'shader compile'),
    texture.count > 0 && `${plural(texture.count, 'texture upload')} (${bytesText(texture.bytes)})`,
    buffer.count > 0 && `${plural(buffer.count, 'buffer upload')} (${bytesText(buffer.bytes)})`,
  ]
    .filter(Boolean)
    .join(', ')
}

/** Where most of a frame's time went: a scope, the game's code outside any, or the time after its callback. */
export function largestPart({ scopes, ms, cpuMs }: FrameProfile): { name: string; ms: number } {
  let unscopedMs = cpuMs
  let waitMs = ms - cpuMs
  for (const scope of scopes.filter(({ depth }) => depth === 0)) {
    if (scope.startMs < cpuMs) unscopedMs -= scope.ms
    else waitMs -= scope.ms
  }
  return [
    ...scopeTotals(scopes).map(({ name, selfMs }) => ({ name, ms: selfMs })),
    { name: 'code in no scope', ms: unscopedMs },
    { name: 'between frames (GPU, browser or other code)', ms: waitMs },
  ].reduce((most, part) => (part.ms > most.ms ? part : most))
}
