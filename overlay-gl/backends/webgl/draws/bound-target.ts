// Reads from the framebuffer that three is drawing to, in the middle of a render call.
import { type RenderTarget, type ShaderMaterial, type Texture, UnsignedByteType, type WebGLRenderer } from 'three'
import { colorsOf } from '../../../../engine/profiling/texture-sizes.ts'
import type { DrawCall } from '../../backend.ts'
import { framebufferOf } from '../replay/recording.ts'

export type Box = readonly [left: number, bottom: number, right: number, top: number]

export const colorOf = (target: RenderTarget): Texture => colorsOf(target)[0]

export const holdsBytes = (target: RenderTarget | null): boolean => !target || colorOf(target).type === UnsignedByteType

/** Whether it is three's output pass. It converts to sRGB, and the effects after it pass that on. */
export const convertsToSrgb = ({ material }: DrawCall): boolean =>
  'SRGB_TRANSFER' in ((material as ShaderMaterial).defines ?? {})

/** Copies a box to the same place in another framebuffer. Call it inside `readingBound`. */
export function blitTo(gl: WebGL2RenderingContext, framebuffer: WebGLFramebuffer, box: Box): void {
  const scissored = gl.isEnabled(gl.SCISSOR_TEST)
  if (scissored) gl.disable(gl.SCISSOR_TEST)
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
  gl.blitFramebuffer(...box, ...box, gl.COLOR_BUFFER_BIT, gl.NEAREST)
  if (scissored) gl.enable(gl.SCISSOR_TEST)
}

/** Runs `read` with a box of the present target ready to be read. The bindings are put back, so three's cache stays true. */
export function readingBound(renderer: WebGLRenderer, box: Box, read: () => void): void {
  const gl = renderer.getContext() as WebGL2RenderingContext
  const target = renderer.getRenderTarget()
  const readBefore = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
  const bound = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound)
  const own = target && (renderer.properties.get(target) as { __webglMultisampledFramebuffer?: WebGLFramebuffer })
  if (target && own?.__webglMultisampledFramebuffer === bound) {
    // Samples cannot be read, so they are resolved early into the texture that three resolves them into later.
    const [resolved] = [framebufferOf(renderer, target)!].flat()
    blitTo(gl, resolved, box)
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved)
  }
  read()
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, readBefore)
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, bound)
}
