import type { RenderTarget, WebGLRenderer } from 'three'
import type { RendererBackend } from '../../backend.ts'

export type DrawHooks = Pick<RendererBackend, 'onDraw' | 'onSample'>

export function framebufferOf(renderer: WebGLRenderer, target: RenderTarget): WebGLFramebuffer | undefined {
  return (renderer.properties.get(target) as { __webglFramebuffer?: WebGLFramebuffer }).__webglFramebuffer
}
