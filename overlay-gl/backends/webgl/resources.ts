import type { WebGLRenderer } from 'three'
import type { Resources } from '../backend.ts'
import { glTexture } from './pass/gl-state.ts'

export function webGLResources(renderer: WebGLRenderer): Resources {
  const gl = renderer.getContext()
  let attributes: WebGLContextAttributes | null = null
  let samples: number | undefined
  return {
    isUploaded: (texture) => glTexture(renderer, texture) !== undefined,

    describeCanvas() {
      attributes ??= gl.getContextAttributes()
      // GL gives the samples of whichever framebuffer is bound.
      if (attributes?.antialias && !renderer.getRenderTarget()) samples ??= gl.getParameter(gl.SAMPLES) as number
      const { width, height } = renderer.domElement
      return { width, height, format: attributes?.alpha ? 'rgba8' : 'rgb8', samples: samples ?? 0 }
    },

    held() {
      const { memory, programs } = renderer.info
      const names = (programs ?? []).map((program) => program.name || (program as { type?: string }).type || 'unnamed')
      return { geometries: memory.geometries, textures: memory.textures, programs: names }
    },
  }
}
