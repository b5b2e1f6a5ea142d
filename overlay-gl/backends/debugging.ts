// The part of the backend contract that only the frame debugger uses. Its code is loaded on demand.
import type { DrawProbe } from './draw-probe.ts'
import type { ViewModes } from './view-modes.ts'
import type { Visibility } from './visibility.ts'
import type { Workload } from './workload.ts'

export interface Debugging {
  readonly draws: DrawProbe
  readonly viewModes: ViewModes
  readonly visibility: Visibility
  readonly workload: Workload
}
