import type { WebGLInfo } from 'three'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { DrawCounts } from '../backend.ts'

/** Running totals of `renderer.info`, which three resets in each render call. This adds up the counts before each reset. */
export class DrawCounter implements DrawCounts {
  readonly dispose: () => void
  readonly #info: WebGLInfo
  #calls = 0
  #triangles = 0

  constructor(info: WebGLInfo) {
    this.#info = info
    this.dispose = wrapMethod(info, 'reset', (reset) => () => {
      this.#calls += info.render.calls
      this.#triangles += info.render.triangles
      reset()
    })
  }

  get calls(): number {
    return this.#calls + this.#info.render.calls
  }

  get triangles(): number {
    return this.#triangles + this.#info.render.triangles
  }

  restart(): void {
    this.#calls = -this.#info.render.calls
    this.#triangles = -this.#info.render.triangles
  }
}
