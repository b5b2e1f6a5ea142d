import { type FrameHistory, WINDOW_FRAMES } from './frame-history.ts'

export const BUDGET_NAMES = ['calls', 'triangles', 'cpu', 'gpu'] as const
export type BudgetName = (typeof BUDGET_NAMES)[number]
export const BUDGET_LABELS = { calls: 'draw calls', triangles: 'triangles', cpu: 'cpu ms', gpu: 'gpu ms' }

/** A count that passed its budget in one frame stays flagged for this many, so that it can be seen. */
const HOLD_FRAMES = 60

/** Limits on what a frame may cost. Counts are judged by each frame, and times by their mean. */
export class Budgets {
  readonly limits: Record<BudgetName, number | null> = { calls: null, triangles: null, cpu: null, gpu: null }
  readonly #flaggedUntil = { calls: -1, triangles: -1, cpu: -1, gpu: -1 }
  readonly #history: FrameHistory

  constructor(history: FrameHistory) {
    this.#history = history
  }

  get any(): boolean {
    return BUDGET_NAMES.some((name) => this.limits[name] !== null)
  }

  set(name: BudgetName, limit: number | null): void {
    this.limits[name] = limit
    this.#flaggedUntil[name] = -1
  }

  /** NaN where it is not measured. */
  figure(name: BudgetName): number {
    const history = this.#history
    if (name === 'cpu') return history.cpuMs.mean(WINDOW_FRAMES)
    if (name === 'gpu') return history.gpuProblem ? NaN : history.gpuMs.mean(WINDOW_FRAMES)
    return history.count > 0 ? history[name] : NaN
  }

  /** Call on each frame. */
  passed(name: BudgetName): boolean {
    const limit = this.limits[name]
    if (limit === null) return false
    const { count } = this.#history
    if (this.figure(name) > limit)
      this.#flaggedUntil[name] = count + (name === 'cpu' || name === 'gpu' ? 0 : HOLD_FRAMES)
    return count <= this.#flaggedUntil[name]
  }
}
