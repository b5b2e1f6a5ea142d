// The part of the backend contract that follows single draw calls.
import type { DrawCall, FramePlayer } from './backend.ts'

/** A draw call that reached the GPU. three drops some that it began, such as those with no instances. */
export interface MadeDraw extends DrawCall {
  /** Of all its instances. Lines and points have none. */
  readonly triangles: number
  readonly instances: number
  /** The GPU reads its counts from a buffer, so those here are 0. */
  readonly indirect?: true
  /** It was recorded once, in a render bundle. */
  readonly bundled?: true
}

/** The GPU's milliseconds by the draw call's index, or why there are none. */
export type DrawTimes = ReadonlyMap<number, number> | string

export interface PixelColor {
  /** As the target holds it. A float target may hold values beyond 1. */
  readonly rgba: readonly number[]
  /** Whether it has still to be converted to sRGB. */
  readonly linear: boolean
}

/** What one draw call did to a pixel of its target. */
export interface PixelStep {
  readonly draw: MadeDraw
  readonly before: PixelColor
  readonly after: PixelColor
}

/** Says which draw call of a frame is meant. */
export interface DrawChoice {
  /** Whether a draw call may be the one. */
  readonly matches: (draw: DrawCall) => boolean
  /** How many matching draw calls come before it. */
  readonly skip: number
}

/** Keeps a target as it stood before and after one draw call. */
export interface TargetCopy {
  /** Why the latest `take` could not copy a call that was made, if so. */
  readonly problem?: string
  /** Watches for the call until the returned function is called, which says whether it was made. */
  take(choice: DrawChoice): () => boolean
  /** Fills the canvas with what was taken. The outline goes around the pixels that the call changed. */
  show(moment: 'before' | 'after', outline: boolean): void
  /** Frees what it has on the GPU. It can be used again. */
  release(): void
}

export interface DrawProbe {
  readonly player: FramePlayer
  /** Why no draw call can be followed, if so. */
  readonly problem?: string
  /** Calls `made` after each draw call, until the returned undo. */
  watch(made: (draw: MadeDraw) => void): () => void
  /**
   * Times draw calls until the returned function is called. `indexOfNext` is asked before each, and gives -1 for one
   * that is not to be timed. No other GPU timer may run meanwhile.
   */
  time(indexOfNext: () => number): () => Promise<DrawTimes>
  /**
   * Reads one pixel around each draw call, until the returned function is called. `placeOf` gives the pixel of the draw
   * call's target from its bottom left, or null to pass it over.
   */
  tracePixel(placeOf: (draw: DrawCall) => readonly [x: number, y: number] | null): () => Promise<PixelStep[]>
  newTargetCopy(): TargetCopy
}
