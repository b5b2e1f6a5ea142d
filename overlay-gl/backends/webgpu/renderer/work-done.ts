import { glWorkDone } from '../../webgl/work-done.ts'
import type { NodeRenderer } from './internals.ts'

/** Resolves when the GPU has done what it has been given so far, or the device is lost. */
export async function workDone({ backend }: NodeRenderer): Promise<void> {
  if (backend.isWebGPUBackend) await backend.device.queue.onSubmittedWorkDone().catch(() => {})
  else await glWorkDone(backend.gl)
}
