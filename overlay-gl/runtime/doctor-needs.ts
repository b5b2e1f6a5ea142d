import type { Debugging } from '../backends/debugging.ts'
import type { DoctorNeeds } from '../features/doctor/index.ts'
import type { Overlay } from './overlay.ts'

export function doctorNeeds(overlay: Overlay, { workload }: Debugging): DoctorNeeds {
  const { backend, frames, draw, ticks, commands, screen, readiness, watched } = overlay
  return {
    backend,
    workload,
    frames,
    draw,
    clock: ticks.clock,
    verbs: commands.prompt.verbs,
    painter: screen.painter,
    viewpoint: watched.shapes.viewpoint!,
    waitFor: readiness.waitFor,
  }
}
