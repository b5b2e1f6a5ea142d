// The only part of this backend that is in a game's first load.
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { RendererBackend } from '../backend.ts'
import { LateBackend } from '../late-backend.ts'
import type { NodeRenderer } from './renderer/internals.ts'

/** Returns at once. The real backend takes over when its code has loaded and the renderer has its device. */
export function startWebGPU(given: object): RendererBackend {
  const renderer = given as NodeRenderer
  const code = import('./webgpu-backend.ts')
  // A failure is reported once the renderer has started.
  code.catch(() => {})
  let unwrap = (): void => {}
  const initialised = new Promise<unknown>((resolve) => {
    // The game hears of its own failure to start.
    renderer._initPromise?.then(resolve, () => {})
    // The game's own wait for `init` covers our code too, so that its first frame is seen.
    unwrap = wrapMethod(renderer, 'init', (init) => async () => {
      const result = await init()
      resolve(result)
      await loading.catch(() => {})
      return result
    })
  })
  const loading = initialised.then(() => code).then(({ WebGPUBackend }) => new WebGPUBackend(renderer))
  return new LateBackend(renderer, loading, unwrap)
}
