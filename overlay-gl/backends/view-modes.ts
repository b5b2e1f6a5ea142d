import type { Camera, Material, Object3D, RenderTarget, Vector4 } from 'three'
import type { ViewMode } from '../../console/view-modes.ts'

/** The modes that replace the game's picture. */
export type DebugMode = Exclude<ViewMode, 'lit'>

/** What `overdraw` shows where at least `from` surfaces lie. Colours are sRGB 0xRRGGBB. */
export const OVERDRAW_STEPS = [
  { from: 0, color: 0x000000 },
  { from: 1, color: 0x14306e },
  { from: 2, color: 0x1f6fd0 },
  { from: 3, color: 0x1fb5a8 },
  { from: 4, color: 0x5fd35a },
  { from: 5, color: 0xf2e03c },
  { from: 7, color: 0xff9526 },
  { from: 10, color: 0xf0342c },
  { from: 16, color: 0xffffff },
] as const

/** What the other modes show where nothing is drawn. */
export const BACKGROUND = 0x16191f
/** What `normals` and `uv` show on something that has none. */
export const NO_VALUE = 0x808080

/** One render call of a frame that drew a scene. */
export interface FrameView {
  /** Null for the canvas. */
  readonly target: RenderTarget | null
  /** Where its picture lies, and the part of that which is not cut off, as shares of the canvas from its bottom left. */
  readonly viewport: Vector4
  readonly area: Vector4
  /**
   * A `picture` is what the player sees. A `helper` draws the same view again for an effect, as a pass of depth or
   * normals does. A `texture` is for a material to sample.
   */
  readonly role: 'picture' | 'helper' | 'texture'
  readonly isMain: boolean
  /** Whether it hides what lies behind its area when it starts with a clear, as an inset does. */
  readonly covers: boolean
}

export interface FrameViews {
  /** In the frame's order. */
  readonly views: readonly FrameView[]
  /** Whether a render call only copies or filters a picture. */
  readonly isEffect: (scene: Object3D, camera: Camera) => boolean
}

/** Each method runs `play`, a replay of the frame, and changes what that shows. Their calls may nest. */
export interface ViewModes {
  /** Leaves the mode's picture on the canvas. Returns the materials that it could not draw. */
  draw(mode: DebugMode, frame: FrameViews, play: () => void): ReadonlySet<Material>
  /** Leaves the other objects out of the frame's pictures. They still cast shadows, and show in reflections. */
  drawOnly(objects: ReadonlySet<Object3D>, frame: FrameViews, play: () => void): void
  /** Frees all that `draw` has made, or forgets it while the context is lost. */
  release(): void
}
