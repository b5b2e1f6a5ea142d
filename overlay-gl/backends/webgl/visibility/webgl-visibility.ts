import type { WebGLRenderer } from 'three'
import { sheetVisibility } from '../../probing/sheet-visibility.ts'
import type { Visibility } from '../../visibility.ts'
import { type ProbeNeeds, webGLReplay } from '../pick/replay.ts'
import { Shaders } from './shaders.ts'

export function webGLVisibility(renderer: WebGLRenderer, needs: ProbeNeeds): Visibility {
  const shaders = new Shaders(renderer, needs.pass)
  return {
    ...sheetVisibility(() => webGLReplay(renderer, needs)),
    prepare: async () => {},
    shaderFault: (material) => shaders.fault(material),
    shading: (material) => shaders.shading(material),
  }
}
