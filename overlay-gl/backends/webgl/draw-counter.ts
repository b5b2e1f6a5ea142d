import type { WebGLInfo } from 'three'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { DrawCounts } from '../backend.ts'
import { drawnTriangles } from '../draw-sizes.ts'

/** GL's mode for a list of triangles. */
const TRIANGLES = 4

/** Adds up the draw calls that three reports to `info.update`. One infinite count would spoil the totals in `info`. */
export class DrawCounter implements DrawCounts {
  calls = 0
  triangles = 0
  readonly dispose: () => void

  constructor(info: WebGLInfo) {
    this.dispose = wrapMethod(info, 'update', (update) => (vertices, mode, instances) => {
      update(vertices, mode, instances)
      this.calls++
      if (mode === TRIANGLES) this.triangles += drawnTriangles(vertices, instances)
    })
  }

  restart(): void {
    this.calls = 0
    this.triangles = 0
  }
}
