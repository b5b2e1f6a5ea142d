import type { WebGLRenderer } from 'three'
import type { RendererBackend } from '../backend.ts'
import type { Debugging } from '../debugging.ts'
import { webGLDrawProbe } from './draws/draw-probe.ts'
import { webGLWorkload } from './workload/webgl-workload.ts'

export async function webGLDebugging(renderer: WebGLRenderer, backend: RendererBackend): Promise<Debugging> {
  return {
    draws: webGLDrawProbe(renderer, backend, await backend.recorder.loadPlayer()),
    workload: webGLWorkload(renderer),
    dispose() {},
  }
}
