import type { WebGLRenderer } from 'three'
import type { Resources } from '../backend.ts'
import type { Allocations } from './memory/allocations.ts'
import { glTexture } from './pass/gl-state.ts'

export function webGLResources(renderer: WebGLRenderer, allocations: () => Allocations | null): Resources {
  const gl = renderer.getContext()
  let attributes: WebGLContextAttributes | null = null
  let samples: number | undefined
  return {
    memory: null,

    isUploaded: (texture) => glTexture(renderer, texture) !== undefined,

    describeCanvas() {
      attributes ??= gl.getContextAttributes()
      // GL gives the samples of whichever framebuffer is bound.
      if (attributes?.antialias && !renderer.getRenderTarget()) samples ??= gl.getParameter(gl.SAMPLES) as number
      const { width, height } = renderer.domElement
      return { width, height, format: attributes?.alpha ? 'rgba8' : 'rgb8', samples: samples ?? 0 }
    },

    async load() {
      const { WebGLMemory } = await import('./memory/webgl-memory.ts')
      this.memory ??= new WebGLMemory(renderer, allocations)
    },
  }
}
