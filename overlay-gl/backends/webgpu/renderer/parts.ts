import type { DrawHooks } from './draw-hooks.ts'
import type { NodeRenderer, RenderContext } from './internals.ts'

/** What all parts of the backend share. */
export interface Parts {
  readonly renderer: NodeRenderer
  /** The overlay's canvas. After `setCanvasTarget`, the renderer's `domElement` may be another. */
  readonly canvas: HTMLCanvasElement
  readonly hooks: DrawHooks
  /** The pass of the render call that has just ended. It is set for `renderEnded`. */
  endedContext: RenderContext | null
  /** Above 0 while the calls of the graphics API are the overlay's own, which are neither counted nor recorded. */
  ownWork: number
}

export function asOwnWork<T>(parts: Parts, work: () => T): T {
  parts.ownWork++
  try {
    return work()
  } finally {
    parts.ownWork--
  }
}
