// Reads pixels back from the GPU, on either graphics API. It makes nothing that three knows of, so `renderer.info` stays as it is.
import type { Texture } from 'three'
import type { RenderContext } from '../renderer/internals.ts'

/** In pixels from the bottom left. */
export interface Region {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

/** A picture of our own on the GPU, with four floats for each pixel. Its first row is the bottom one. */
export interface Copy {
  /**
   * Copies a region of the first colour attachment of the pass under way, to column `x` of this copy. Call it from a
   * draw tap. Samples are resolved, and an sRGB target gives linear values. False if that pass cannot be read: one of
   * integers, of depth alone, of a render bundle, with an occlusion query open, or whose samples are not stored.
   */
  take(context: RenderContext, region: Region, x?: number): boolean
  /** Never blocks. Call it once the render call has ended. The copy may be freed at once. It rejects if the device is lost. */
  readLater(): Promise<Float32Array>
  free(): void
}

export interface Readback {
  /** With `into`, a render target's texture of that size holds the picture. Such a copy is for showing, not for reading. */
  createCopy(width: number, height: number, into?: Texture): Copy
  /**
   * The bytes of an uploaded RGBA8 texture as they are stored, with `y` counted from its first row. It waits for the
   * GPU. Null for a texture that cannot be read.
   */
  readTexture(texture: Texture, region: Region): Uint8Array | null
  /** Frees what it keeps between calls, but not the copies. It can be used again. */
  release(): void
}
