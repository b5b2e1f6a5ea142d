import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { Methods } from '../../replay/recording.ts'
import type { NodeRenderer } from '../renderer/internals.ts'

/** Each `await` and each async function between two calls takes one to three microtasks. */
const PATIENCE_MICROTASKS = 64
/** Since r181 most of the async methods, a pipeline's too, begin by calling `init`. */
const ASYNC_METHODS = ['init', 'renderAsync', 'computeAsync', 'clearAsync']
const RESOLVED = Promise.resolve()

/** A game that awaits the renderer makes one frame in a chain of microtasks. This follows the chain until it goes quiet. */
export class AwaitedCalls {
  #left = 0

  get pending(): boolean {
    return this.#left > 0
  }

  /** Returns the undos. */
  wrap(renderer: NodeRenderer): (() => void)[] {
    return ASYNC_METHODS.filter((name) => name in renderer).map((name) =>
      wrapMethod(renderer as unknown as Methods, name, (method) => (...args) => {
        if (this.#left === 0) void RESOLVED.then(this.#countDown)
        this.#left = PATIENCE_MICROTASKS
        return method(...args)
      }),
    )
  }

  readonly #countDown = (): void => {
    this.#left--
    if (this.#left > 0) void RESOLVED.then(this.#countDown)
  }
}
