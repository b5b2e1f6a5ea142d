import { BUDGET_LABELS, BUDGET_NAMES, type BudgetName, type Budgets } from '../../engine/profiling/budgets.ts'
import { countText } from '../../engine/base/text.ts'
import { type FrameHistory, WINDOW_FRAMES } from '../../engine/profiling/frame-history.ts'
import { splitFrames } from '../../engine/profiling/frame-split.ts'
import type { PassCost } from '../../engine/profiling/pass-costs.ts'
import type { SampleRing } from '../../engine/profiling/sample-ring.ts'
import { realNow } from '../../engine/time/real-time.ts'
import { readValue } from '../argument-types.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import type { Reply } from '../verb.ts'

/** `frame` waits this many paints for a GPU time, or up to PATIENCE_MS if the game is drawing ahead of a slow GPU. */
const PATIENCE_PAINTS = 20
const PATIENCE_MS = 5000
const MAX_COMPONENTS = 5

export interface FrameSources {
  readonly history: FrameHistory
  readonly budgets: Budgets
  /** Asks for each pass and each `useFrame` to be timed. */
  wantTimer(): void
  painted(): Promise<void>
}

const msText = (ms: number | null | undefined): string => ms?.toFixed(2) ?? '-'

function summary(ring: SampleRing): { mean: number; worst: number } | null {
  return ring.length > 0 ? { mean: ring.mean(WINDOW_FRAMES), worst: ring.worst(WINDOW_FRAMES) } : null
}

/** Why the passes have no GPU time, or null. */
function whyUntimed({ costs, gpuProblem, gpuMs }: FrameHistory): string | null {
  if (gpuProblem || costs.results > 0) return gpuProblem || null
  return gpuMs.length > 0 ? 'the timer has not answered for single passes yet' : 'the timer has not answered yet'
}

/** Each column has one window: counts and CPU time are the last frame's, and GPU time is smoothed over recent results. */
function lastFrameTable(history: FrameHistory, timed: boolean): string {
  const { costs, calls, triangles } = history
  const gpuText = (cost: PassCost | undefined): string => msText(timed ? cost?.smoothMs : null)
  return table([
    ['last frame', 'calls', 'triangles', 'cpu ms', timed ? 'gpu ms (smoothed)' : 'gpu ms'],
    ...history.passes.map((pass) => [
      pass.label,
      countText(pass.calls),
      countText(pass.triangles),
      msText(pass.cpuMs),
      gpuText(costs.get(pass.name)),
    ]),
    ['whole frame', countText(calls), countText(triangles), msText(history.log.back(0)?.cpuMs), gpuText(costs.total)],
  ])
}

/** A figure may have fewer samples than the window: the timer starts late, and a gap in the loop is no frame time. */
function meansTable({ frameMs, cpuMs, gpuMs, gpuProblem }: FrameHistory): string {
  const row = (name: string, ring: SampleRing | null): string[] => {
    const figures = ring && summary(ring)
    return [name, msText(figures?.mean), msText(figures?.worst), String(Math.min(ring?.length ?? 0, WINDOW_FRAMES))]
  }
  const head = ['recent frames', 'mean', 'worst', 'frames']
  return table([head, row('frame ms', frameMs), row('cpu ms', cpuMs), row('gpu ms', gpuProblem ? null : gpuMs)])
}

function frameReply(history: FrameHistory): Partial<Reply> {
  const { costs, gpuProblem, calls, triangles } = history
  const untimed = whyUntimed(history)
  const timed = untimed === null
  const passes = history.passes.map(({ name, count, calls, triangles, cpuMs }) => {
    return {
      name,
      calls,
      triangles: Math.round(triangles),
      cpuMs,
      gpuMs: (timed ? costs.get(name)?.smoothMs : null) ?? null,
      ...(count > 1 && { count }),
    }
  })
  const data = {
    frame: history.count,
    calls,
    triangles,
    passes,
    unattributedGpuMs: timed ? costs.unattributed.smoothMs : null,
    split: splitFrames(history.log),
    cpuMs: summary(history.cpuMs),
    gpuMs: gpuProblem ? null : summary(history.gpuMs),
    frameMs: summary(history.frameMs),
    gpuAgeFrames: timed ? history.gpuAgeFrames : null,
    gpuProblem: untimed,
  }
  const lines = [lastFrameTable(history, timed), meansTable(history)]
  const components = data.split.filter(({ within }) => within === 'useFrame').sort((a, b) => b.meanMs - a.meanMs)
  const rows = components
    .slice(0, MAX_COMPONENTS)
    .map(({ name, meanMs, worstMs }) => [name, msText(meanMs), msText(worstMs)])
  if (rows.length > 0) lines.push(table([['slowest useFrame, ms', 'mean', 'worst'], ...rows]))
  if (untimed) lines.push(`No GPU time${data.gpuMs ? ' by pass' : ''}: ${untimed}`)
  return { text: lines.join('\n'), data }
}

export function addFrameVerbs(registry: Registry, sources: FrameSources): void {
  const { history, budgets } = sources
  registry.add({
    name: 'frame',
    help: "The last frame's passes and times, also as data",
    run: async () => {
      sources.wantTimer()
      const waiting = (): boolean =>
        history.count === 0 || history.asleep || (history.costs.results === 0 && !history.gpuProblem)
      const frames = history.count
      const endMs = realNow() + PATIENCE_MS
      const drawing = (): boolean => history.count > frames && realNow() < endMs
      for (let i = 0; waiting() && (i < PATIENCE_PAINTS || drawing()); i++) await sources.painted()
      if (history.count === 0) throw new Error('the game has not drawn a frame yet')
      return frameReply(history)
    },
  })

  const row = (name: BudgetName): string[] => [BUDGET_LABELS[name], String(budgets.limits[name] ?? 'no budget')]
  registry.add({
    name: 'budget',
    help: 'Set a limit that raises a notice when passed, or list the limits',
    args: {
      figure: { type: 'enum', values: BUDGET_NAMES, optional: true },
      limit: { type: 'string', optional: true, help: 'a count, milliseconds, or off', complete: () => ['off'] },
    },
    run: ({ figure, limit }) => {
      if (figure && limit !== undefined) {
        const off = limit.toLowerCase() === 'off'
        budgets.set(figure, off ? null : (readValue('limit', { type: 'number', min: 0 }, limit) as number))
      }
      const blind =
        budgets.limits.gpu !== null && history.gpuProblem ? `\ngpu ms cannot be checked: ${history.gpuProblem}` : ''
      return { text: table((figure ? [figure] : BUDGET_NAMES).map(row)) + blind, data: { ...budgets.limits } }
    },
  })
}
