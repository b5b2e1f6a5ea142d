import type { IUniform, WebGLRenderer } from 'three'
import type { PixelProbe } from '../../backend.ts'
import { sheetProbe } from '../../probing/sheet-probe.ts'
import { type ProbeNeeds, webGLReplay } from './replay.ts'

export function webGLProbe(renderer: WebGLRenderer, needs: ProbeNeeds): PixelProbe {
  return {
    ...sheetProbe(() => webGLReplay(renderer, needs)),
    paneOf: (viewport) => viewport,
    uniformsOf(material) {
      const { properties } = renderer
      // `get` would make an entry for a material that has none.
      if (properties.has?.(material) === false) return undefined
      return (properties.get(material) as { uniforms?: Record<string, IUniform> }).uniforms
    },
  }
}
