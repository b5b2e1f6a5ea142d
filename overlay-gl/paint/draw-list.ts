import type { ShapeLayer } from '../../engine/draw/shape-layer.ts'
import type { GlyphSheet } from './glyph-sheet.ts'
import type { QuadBatch } from './quad-batch.ts'
import type { View } from './view.ts'

/** Everything that one paint draws, as plain data that any backend can read. */
export interface DrawList {
  /** Shapes in the world. Only the first `layerCount` layers are in use. */
  readonly layers: readonly ShapeLayer[]
  readonly layerCount: number
  /** The main view. Shapes are drawn through each of its panes. Null until the game has drawn a scene. */
  readonly view: View | null
  /** Whether the backend has a copy of the scene's depth for each pane, so that the scene can hide shapes. */
  readonly hasDepth: boolean
  /** Panels, labels and the console, in front of the shapes. */
  readonly quads: QuadBatch
  readonly sheet: GlyphSheet
  /** Device pixels to a CSS pixel. */
  readonly pixelRatio: number
}

/** What to do with the game's picture first: nothing, keep a copy of it, bring the kept copy back, or black it out. */
export type Backdrop = 'leave' | 'keep' | 'restore' | 'black'

/** Draws over the finished frame. It changes no state or counter of the renderer. */
export interface OverlayPass {
  /** Without a list, only the game's picture is kept or brought back. On a canvas of no size it does nothing. */
  paint(list: DrawList | null, backdrop: Backdrop): void
  /** Whether a frame starts from the picture before it. The pass then needs a kept picture to take each paint off again. */
  readonly preserved: boolean
  /** Whether it has kept a picture of the canvas's present size. */
  readonly canRestore: boolean
  dropPicture(): void
}
