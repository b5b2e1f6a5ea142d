import type { WebGLRenderer } from 'three'
import type { RendererBackend } from '../backend.ts'
import type { Debugging } from '../debugging.ts'

export function webGLDebugging(renderer: WebGLRenderer, backend: RendererBackend): Debugging {
  void [renderer, backend]
  return {
    dispose() {},
  }
}
