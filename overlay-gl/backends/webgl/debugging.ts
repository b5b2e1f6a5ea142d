import type { WebGLRenderer } from 'three'
import type { RendererBackend } from '../backend.ts'
import type { Debugging } from '../debugging.ts'
import { webGLDrawProbe } from './draws/draw-probe.ts'
import type { ProbeNeeds } from './pick/probe.ts'
import { webGLVisibility } from './visibility/webgl-visibility.ts'
import { webGLWorkload } from './workload/webgl-workload.ts'

export async function webGLDebugging(renderer: WebGLRenderer, backend: RendererBackend & ProbeNeeds): Promise<Debugging> {
  return {
    draws: webGLDrawProbe(renderer, backend, await backend.recorder.loadPlayer()),
    visibility: webGLVisibility({ renderer, pass: backend.pass, hasOutputPass: () => backend.hasOutputPass() }),
    workload: webGLWorkload(renderer),
    dispose() {},
  }
}
