import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { DrawCounts } from '../../backend.ts'
import type { NodeRenderer, RenderObject } from '../renderer/internals.ts'

export interface Tally {
  calls: number
  triangles: number
  indirectCalls: number
}

/** What a `BatchedMesh` is about to draw. r188 joins neighbours of one geometry into one draw call. */
interface Batch {
  readonly _mergedDrawCount?: number
  readonly _multiDrawCount: number
  readonly _multiDrawCounts: Int32Array
}

/** The draw calls that WebGPU is given for these objects. */
export function tally(renderObjects: readonly RenderObject[]): Tally {
  const sum = { calls: 0, triangles: 0, indirectCalls: 0 }
  for (const renderObject of renderObjects) {
    const { object, geometry } = renderObject
    const drawn = renderObject.getDrawParameters()
    if (!drawn) continue
    if ('isBatchedMesh' in object) {
      const batch = object as unknown as Batch
      sum.calls += batch._mergedDrawCount ?? batch._multiDrawCount
      for (let i = 0; i < batch._multiDrawCount; i++) sum.triangles += batch._multiDrawCounts[i] / 3
    } else if (geometry.indirect) {
      const calls = Array.isArray(geometry.indirectOffset) ? geometry.indirectOffset.length : 1
      sum.calls += calls
      sum.indirectCalls += calls
    } else {
      sum.calls++
      if ('isMesh' in object || 'isSprite' in object) sum.triangles += (drawn.instanceCount * drawn.vertexCount) / 3
    }
  }
  return sum
}

/** Running totals of `renderer.info`, which three resets in each of its own animation frames, and of what it leaves out. */
export class DrawCounter implements DrawCounts {
  indirectCalls = 0
  readonly #renderer: NodeRenderer
  readonly #counted: NodeRenderer['info']['render']
  #calls = 0
  #triangles = 0

  constructor(renderer: NodeRenderer) {
    this.#renderer = renderer
    this.#counted = renderer.info.render
  }

  get calls(): number {
    return this.#calls + this.#counted.drawCalls
  }

  get triangles(): number {
    return this.#triangles + this.#counted.triangles
  }

  /** Returns the undos. */
  wrap(): (() => void)[] {
    const { info, backend } = this.#renderer
    const unwrapReset = wrapMethod(info, 'reset', (reset) => () => {
      this.#calls += info.render.drawCalls
      this.#triangles += info.render.triangles
      reset()
    })
    if (!backend.isWebGPUBackend) return [unwrapReset]
    // r188 does not count an indirect draw, and r180 counts all of its geometry.
    const unwrapDraw = wrapMethod(backend, 'draw', (draw) => (renderObject, counters) => {
      if (!renderObject.geometry.indirect) return draw(renderObject, counters)
      this.without(() => draw(renderObject, counters))
      this.add(tally([renderObject]))
    })
    return [unwrapReset, unwrapDraw]
  }

  restart(): void {
    this.#set(0, 0, 0)
  }

  add({ calls, triangles, indirectCalls }: Tally, times = 1): void {
    this.#calls += times * calls
    this.#triangles += times * triangles
    this.indirectCalls += times * indirectCalls
  }

  /** Runs draw calls that count in `renderer.info`, and not here. */
  without<Result>(work: () => Result): Result {
    const { calls, triangles, indirectCalls } = this
    try {
      return work()
    } finally {
      this.#set(calls, triangles, indirectCalls)
    }
  }

  /** Runs draw calls that count here, and not in `renderer.info`. */
  unseen(work: () => void): void {
    const before = { ...this.#counted }
    try {
      work()
    } finally {
      const { calls, triangles } = this
      Object.assign(this.#counted, before)
      this.#set(calls, triangles, this.indirectCalls)
    }
  }

  #set(calls: number, triangles: number, indirectCalls: number): void {
    this.#calls = calls - this.#counted.drawCalls
    this.#triangles = triangles - this.#counted.triangles
    this.indirectCalls = indirectCalls
  }
}
