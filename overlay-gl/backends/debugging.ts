// The part of the backend contract that only the frame debugger uses. Its code is loaded on demand.
import type { DrawProbe } from './draw-probe.ts'
import type { Visibility } from './visibility.ts'
import type { Workload } from './workload.ts'

export interface Debugging {
  readonly draws: DrawProbe
  readonly visibility: Visibility
  readonly workload: Workload
  /** Frees what it has on the GPU, and takes its wrappers off the renderer. */
  dispose(): void
}
