import type { WebGLRenderer } from 'three'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { Methods } from '../replay/recording.ts'
import type { FinalPass } from './pass/final-pass.ts'

/**
 * With `preserveDrawingBuffer`, a game's frame starts from what the overlay painted over. This brings the game's own
 * picture back before its first call that builds on the canvas. Returns the undo, which also brings it back.
 */
export function keepPreservedCanvasClean(renderer: WebGLRenderer, pass: FinalPass): () => void {
  const clean = (): void => {
    if (pass.paintedOver && pass.canRestore && !renderer.getContext().isContextLost()) pass.paint(null, 'restore')
    pass.paintedOver = false
  }
  const before = (method: string, work: (first: unknown) => void): (() => void) =>
    wrapMethod(renderer as unknown as Methods, method, (call) => (...args) => {
      if (pass.paintedOver) work(args[0])
      return call(...args)
    })
  const use = (clearsColor: boolean): void => {
    if (renderer.getRenderTarget() !== null) return
    if (clearsColor && !renderer.getScissorTest()) pass.paintedOver = false
    else clean()
  }
  const resized = (): void => {
    pass.paintedOver = false
  }
  const undos = [
    before('render', () => use(renderer.autoClear && renderer.autoClearColor)),
    before('clear', (color) => use(Boolean(color ?? true))),
    before('copyFramebufferToTexture', () => use(false)),
    before('setSize', resized),
    before('setDrawingBufferSize', resized),
  ]
  return () => {
    for (const undo of undos) undo()
    clean()
  }
}
