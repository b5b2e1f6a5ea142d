import type { RenderTarget, WebGLRenderer } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { DrawCall, RendererBackend } from '../../backend.ts'
import type { MadeDraw } from '../../draw-probe.ts'
import { drawnCount, drawnTriangles } from '../../draw-sizes.ts'
import { instanceCountOf } from '../../instance-count.ts'

const TRIANGLES = 4

export interface ProbeParts {
  readonly renderer: WebGLRenderer
  readonly backend: Pick<RendererBackend, 'onDraw' | 'workDone'>
  readonly pass: { painting: boolean }
}

export interface DrawListener {
  /** The draw call may still be dropped. */
  before?(draw: DrawCall): void
  after(draw: MadeDraw): void
}

/** three reports each GL draw call to `info.update` right after making it. Returns the undo. */
export function tapDraws({ renderer, backend }: ProbeParts, listener: DrawListener): () => void {
  // Draw calls nest, as when three makes an environment map for one, but never on the same target.
  const begun = new Map<RenderTarget | null, DrawCall>()
  const multiDraws = renderer.extensions.has('WEBGL_multi_draw')
  const unhook = backend.onDraw(({ object, geometry, material, camera, target }) => {
    const draw = { object, geometry, material, camera, target }
    begun.set(target, draw)
    listener.before?.(draw)
  })
  const unwrap = wrapMethod(renderer.info, 'update', (update) => (count, mode, repeats) => {
    update(count, mode, repeats)
    const draw = begun.get(renderer.getRenderTarget())
    if (!draw) return
    const { object, geometry, material, camera, target } = draw
    const triangles = mode === TRIANGLES ? drawnTriangles(count, repeats) : 0
    const instances =
      multiDraws && 'isBatchedMesh' in object ? instanceCountOf(object, geometry)!.count : drawnCount(repeats)
    listener.after({ object, geometry, material, camera, target, triangles, instances })
  })
  return () => {
    unwrap()
    unhook()
  }
}
