import type { WebGLInfo } from 'three'
import { type Unwrap, wrapMethod } from '../../../engine/base/wrap-method.ts'

/** Running totals of `renderer.info`, which starts again at each render call. Each reset is banked, and none is caused. */
export class DrawCounter {
  readonly dispose: Unwrap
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

  /** Starts both totals from zero. */
  restart(): void {
    this.#calls = -this.#info.render.calls
    this.#triangles = -this.#info.render.triangles
  }
}
