import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import { nextAnimationFrame } from '../../page-time/animation-frame.ts'
import { type MissedCall, noteCall } from './missed-frame.ts'
import type { NodeRenderer } from './renderer/internals.ts'

/** A game that draws nothing in this many animation frames is taken to draw on demand. */
const PATIENCE_FRAMES = 5
const FIELDS = /^(autoClear\w*|toneMapping|outputColorSpace|dithering|_renderTarget|_activeCubeFace|_mrt)$/

function apply(renderer: NodeRenderer, { fields, viewport, scissor }: MissedCall): void {
  for (const key of Object.keys(fields)) if (FIELDS.test(key)) Reflect.set(renderer, key, fields[key])
  renderer.setViewport(viewport)
  if (scissor) renderer.setScissor(scissor)
  renderer.setScissorTest(scissor !== null)
}

/** Draws a missed frame once more, unless the game draws another soon. No compute pass runs for it. */
export async function catchUp(
  renderer: NodeRenderer,
  calls: readonly MissedCall[],
  wanted: () => boolean,
): Promise<void> {
  if (calls.length === 0) return
  const { calls: before } = renderer.info.render
  for (let i = 0; i < PATIENCE_FRAMES; i++) await nextAnimationFrame()
  if (!wanted() || renderer.info.render.calls !== before) return
  const present = noteCall(renderer, calls[0].scene, calls[0].camera)
  const unwrap = wrapMethod(renderer, 'compute', () => () => undefined)
  try {
    for (const call of calls) {
      apply(renderer, call)
      renderer.render(call.scene, call.camera)
    }
  } finally {
    unwrap()
    apply(renderer, present)
  }
}
