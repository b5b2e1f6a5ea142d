import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { DrawCounts } from '../../backend.ts'
import { drawnTriangles } from '../../draw-sizes.ts'
import { hasTriangles } from '../renderer/has-triangles.ts'
import type { RenderObject } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'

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
    const solid = hasTriangles(renderObject)
    if ('isBatchedMesh' in object) {
      const batch = object as unknown as Batch
      sum.calls += batch._mergedDrawCount ?? batch._multiDrawCount
      for (let i = 0; solid && i < batch._multiDrawCount; i++)
        sum.triangles += drawnTriangles(batch._multiDrawCounts[i], 1)
    } else if (geometry.indirect) {
      const calls = Array.isArray(geometry.indirectOffset) ? geometry.indirectOffset.length : 1
      sum.calls += calls
      sum.indirectCalls += calls
    } else {
      sum.calls++
      if (solid) sum.triangles += drawnTriangles(drawn.vertexCount, drawn.instanceCount)
    }
  }
  return sum
}

/**
 * Adds up the draw calls that three reports to `info.update`, and those that it leaves out. The totals in `info` would
 * not do, since they take a wireframe's lines for triangles.
 */
export class DrawCounter implements DrawCounts {
  calls = 0
  triangles = 0
  indirectCalls = 0
  readonly #parts: Parts

  constructor(parts: Parts) {
    this.#parts = parts
  }

  /** Returns the undos. */
  wrap(): (() => void)[] {
    const { info, backend } = this.#parts.renderer
    let solid = false
    return [
      wrapMethod(info, 'update', (update) => (object, vertices, instances) => {
        update(object, vertices, instances)
        if (this.#parts.ownWork > 0) return
        this.calls++
        if (solid) this.triangles += drawnTriangles(vertices, instances)
      }),
      wrapMethod(backend, 'draw', (draw) => (renderObject, counters) => {
        solid = hasTriangles(renderObject)
        if (!backend.isWebGPUBackend || !renderObject.geometry.indirect) return draw(renderObject, counters)
        // r188 does not count an indirect draw, and r180 counts all of its geometry.
        this.without(() => draw(renderObject, counters))
        this.add(tally([renderObject]))
      }),
    ]
  }

  restart(): void {
    this.calls = 0
    this.triangles = 0
    this.indirectCalls = 0
  }

  add({ calls, triangles, indirectCalls }: Tally, times = 1): void {
    this.calls += times * calls
    this.triangles += times * triangles
    this.indirectCalls += times * indirectCalls
  }

  /** Runs draw calls that count in `renderer.info`, and not here. */
  without<Result>(work: () => Result): Result {
    const { calls, triangles, indirectCalls } = this
    try {
      return work()
    } finally {
      Object.assign(this, { calls, triangles, indirectCalls })
    }
  }

  /** Runs draw calls that count here, and not in `renderer.info`. */
  unseen(work: () => void): void {
    const { render } = this.#parts.renderer.info
    const before = { ...render }
    try {
      work()
    } finally {
      Object.assign(render, before)
    }
  }
}
