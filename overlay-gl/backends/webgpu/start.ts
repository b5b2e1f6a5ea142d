// With missed-frame.ts, the only part of this backend that is in a game's first load.
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { RendererBackend } from '../backend.ts'
import { LateBackend } from '../late-backend.ts'
import { MissedFrame } from './missed-frame.ts'
import type { NodeRenderer } from './renderer/internals.ts'

/** The renderer's own size and pixel ratio follow `setCanvasTarget`, which r180 lacks. */
const screenOf = (renderer: NodeRenderer): Pick<NodeRenderer, 'domElement' | 'getPixelRatio'> =>
  (renderer.getCanvasTarget?.() as unknown as NodeRenderer | undefined) ?? renderer

/** Returns at once. The real backend takes over when its code has loaded and the renderer has its device. */
export function startWebGPU(given: object): RendererBackend {
  const renderer = given as NodeRenderer
  const code = import('./webgpu-backend.ts')
  // A failure is reported once the renderer has started.
  code.catch(() => {})
  const missed = new MissedFrame(renderer)
  let wanted = true
  let initialised: (init: Promise<unknown>) => void
  const loading = new Promise((resolve) => {
    initialised = resolve
  })
    .then(() => code)
    .finally(() => unwrap())
    .then(({ WebGPUBackend }) => new WebGPUBackend(renderer, backend.canvas))
  const caughtUp = loading.then(async () => (await code).catchUp(renderer, missed.calls, () => wanted)).catch(() => {})

  const follow = (init: Promise<unknown>): void => {
    backend.startingUp = true
    initialised(init)
    void caughtUp.then(() => {
      backend.startingUp = false
    })
  }
  // The game's own wait for `init` covers our code too, so that its first frame is seen.
  const unwrapInit = wrapMethod(renderer, 'init', (init) => async () => {
    const started = init()
    follow(started)
    await started
    await loading.catch(() => {})
    return started
  })
  const unwrap = (): void => {
    unwrapInit()
    missed.stop()
  }
  const backend = new LateBackend(screenOf(renderer), loading, () => {
    wanted = false
    unwrap()
  })
  missed.onReplaced = () => backend.frameMissed()
  if (renderer._initPromise) follow(renderer._initPromise)
  return backend
}
