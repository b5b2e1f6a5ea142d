import type { WebGLRenderer } from 'three'
import type { RendererBackend } from '../backend.ts'
import type { Debugging } from '../debugging.ts'
import type { DrawHooks } from './draw-hooks.ts'
import { webGLDrawProbe } from './draws/draw-probe.ts'
import type { FinalPass } from './pass/final-pass.ts'
import type { ProbeNeeds } from './pick/replay.ts'
import { WebGLViewModes } from './view-modes/view-modes.ts'
import { webGLVisibility } from './visibility/webgl-visibility.ts'
import { webGLWorkload } from './workload/webgl-workload.ts'

export async function webGLDebugging(
  renderer: WebGLRenderer,
  backend: RendererBackend & ProbeNeeds & { pass: FinalPass },
  hooks: DrawHooks,
): Promise<Debugging> {
  return {
    draws: webGLDrawProbe(renderer, backend, await backend.recorder.loadPlayer()),
    viewModes: new WebGLViewModes(renderer, hooks, backend.pass),
    visibility: webGLVisibility(renderer, backend),
    workload: webGLWorkload(renderer),
  }
}
