import type { Vector4 } from 'three'
import type { Buffers, Sheet } from '../../probing/sheets.ts'
import type { Holder } from '../../scene-values.ts'
import type { RenderContext, RenderObject } from '../renderer/internals.ts'

/** One replay's sheets on one graphics API. three's own draw calls are made into them, in place of its passes. */
export interface NodeBuffers extends Buffers {
  /** Whether a clear keeps to the scissor box, and does not reach the whole target. */
  readonly scissorsClears: boolean
  /** A sheet that a pass's shaders can draw to as they are. It always has a depth buffer. */
  sheetFor(context: RenderContext, x: number, y: number): Sheet
  /** What follows acts on a box of this sheet, in pixels from its bottom left. */
  bind(sheet: Sheet, box: Vector4): void
  clear(depth: boolean, stencil: boolean): void
  /** Runs three's `draw`, with `values` in place of the material's. */
  draw(renderObject: RenderObject, values: Holder, draw: () => void): void
  /** Hands the work so far to the GPU, and leaves the API as three's own passes expect it. */
  flush(): void
}
