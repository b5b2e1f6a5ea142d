import type { WebGLRenderer } from 'three'
import type { RendererBackend } from '../backend.ts'
import type { Debugging } from '../debugging.ts'
import { webGLDrawProbe } from './draws/draw-probe.ts'

export function webGLDebugging(renderer: WebGLRenderer, backend: RendererBackend): Debugging {
  return {
    draws: webGLDrawProbe(renderer, backend),
    dispose() {},
  }
}
