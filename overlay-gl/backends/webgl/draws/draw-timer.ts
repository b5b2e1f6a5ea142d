import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { realDelay, realNow } from '../../../../engine/time/real-time.ts'
import type { DrawTimes } from '../../draw-probe.ts'
import type { Methods } from '../../replay/recording.ts'

const DRAWS = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']
const MULTI_DRAWS = DRAWS.map((name) => `multiD${name.slice(1)}WEBGL`)
const TIME_ELAPSED = 0x88bf
const GPU_DISJOINT = 0x8fbb
const PATIENCE_MS = 10_000

async function readTimes(gl: WebGL2RenderingContext, queries: ReadonlyMap<number, WebGLQuery>): Promise<DrawTimes> {
  const endMs = realNow() + PATIENCE_MS
  const times = new Map<number, number>()
  for (const [index, query] of queries) {
    while (!gl.isContextLost() && !gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) {
      if (realNow() > endMs) return 'the GPU timer did not answer'
      await realDelay(4)
    }
    if (gl.isContextLost()) return 'the WebGL context was lost'
    times.set(index, gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6)
  }
  // A disjoint event, such as a change of GPU clock, spoils these results.
  return gl.getParameter(GPU_DISJOINT) ? new Map() : times
}

/** Each query holds the GL draw call alone, without the uploads and compiles that lead up to it. */
export function timeDraws(
  gl: WebGL2RenderingContext,
  workDone: () => Promise<void>,
  indexOfNext: () => number,
): () => Promise<DrawTimes> {
  const queries = new Map<number, WebGLQuery>()
  let problem = ''
  const timed = (owner: object, method: string): (() => void) =>
    wrapMethod(owner as Methods, method, (draw) => (...args) => {
      const index = indexOfNext()
      if (index < 0 || queries.has(index)) return draw(...args)
      if (gl.getQuery(TIME_ELAPSED, gl.CURRENT_QUERY)) problem = 'another tool holds the GPU timer'
      if (problem) return draw(...args)
      const query = gl.createQuery()
      queries.set(index, query)
      // The frame's timer takes a call of the context's own `beginQuery` for another tool's.
      WebGL2RenderingContext.prototype.beginQuery.call(gl, TIME_ELAPSED, query)
      draw(...args)
      return gl.endQuery(TIME_ELAPSED)
    })
  const multiDraw = gl.getExtension('WEBGL_multi_draw')
  const undos = DRAWS.map((method) => timed(gl, method))
  if (multiDraw) undos.push(...MULTI_DRAWS.map((method) => timed(multiDraw, method)))

  return async () => {
    for (const undo of undos) undo()
    await workDone()
    const times = problem || (await readTimes(gl, queries))
    for (const query of queries.values()) gl.deleteQuery(query)
    return times
  }
}
