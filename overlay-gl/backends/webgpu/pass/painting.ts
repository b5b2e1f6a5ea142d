import type { OverlayPass } from '../../../paint/draw-list.ts'
import type { DepthCopy } from '../../backend.ts'
import type { Parts } from '../renderer/parts.ts'

export interface Painting {
  readonly pass: OverlayPass
  readonly depth: DepthCopy
  /** Frees all that it has on the GPU. */
  release(): void
}

// SCAFFOLD: paints nothing.
export function createPainting(_parts: Parts): Painting {
  const nothing = (): void => {}
  return {
    pass: { paint: nothing, dropPicture: nothing, preserved: false, canRestore: false },
    depth: { keep: nothing, copy: () => false },
    release: nothing,
  }
}
