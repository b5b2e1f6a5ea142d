import { BUDGET_LABELS, BUDGET_NAMES, type BudgetName, type Budgets } from '../../engine/profiling/budgets.ts'
import { countText } from '../../engine/base/text.ts'
import { type FrameHistory, WINDOW_FRAMES } from '../../engine/profiling/frame-history.ts'
import { splitFrames } from '../../engine/profiling/frame-split.ts'
import type { SampleRing } from '../../engine/profiling/sample-ring.ts'
import { realNow } from '../../engine/time/real-time.ts'
import { readValue } from '../argument-types.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import type { Reply } from '../verb.ts'

/** `frame` waits this many paints for a GPU time, or up to PATIENCE_MS if the game is drawing ahead of a slow GPU. */
const PATIENCE_PAINTS = 20
const PATIENCE_MS = 5000

export interface FrameSources {
  readonly history: FrameHistory
  readonly budgets: Budgets
  /** Asks for each pass to be timed. */
  wantTimer(): void
  painted(): Promise<void>
}

const msText = (ms: number | null | undefined): string => ms?.toFixed(2) ?? '-'

function summary(ring: SampleRing): { mean: number; worst: number } | null {
  return ring.length > 0 ? { mean: ring.mean(WINDOW_FRAMES), worst: ring.worst(WINDOW_FRAMES) } : null
}

function frameReply(history: FrameHistory): Partial<Reply> {
  const { costs, gpuProblem, calls, triangles } = history
  const timed = !gpuProblem && costs.results > 0
  const passes = history.passes.map(({ name, calls, triangles, cpuMs }) => {
    return {
      name,
      calls,
      triangles: Math.round(triangles),
      cpuMs,
      gpuMs: (timed ? costs.get(name)?.smoothMs : null) ?? null,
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
    gpuProblem: gpuProblem || (timed ? null : 'the timer has not answered yet'),
  }
  const lines = table([
    ['pass', 'calls', 'triangles', 'cpu ms', 'gpu ms'],
    ...passes.map((pass) => [
      pass.name,
      countText(pass.calls),
      countText(pass.triangles),
      msText(pass.cpuMs),
      msText(pass.gpuMs),
    ]),
    ['whole frame', countText(calls), countText(triangles), msText(data.cpuMs?.mean), msText(data.gpuMs?.mean)],
  ])
  return { text: data.gpuProblem ? `${lines}\nNo GPU time: ${data.gpuProblem}` : lines, data }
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
