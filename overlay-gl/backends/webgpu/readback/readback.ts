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

/** Four values for each pixel. Bytes clamp a colour to the range from 0 to 1. */
export interface Pixels {
  bytes: Uint8Array
  floats: Float32Array
}

/** An RGBA picture of our own on the GPU. Its first row is the bottom one. */
export interface Copy<Format extends keyof Pixels = keyof Pixels> {
  readonly width: number
  readonly height: number
  readonly format: Format
  /** For a shader to load texels from, without filtering. */
  readonly texture: GPUTexture | WebGLTexture
  /**
   * Copies a region of the first colour attachment of the pass under way, to `x` and `y` in this copy. Call it from a
   * draw tap. Samples are resolved, and an sRGB target gives linear values. False if that pass cannot be read: one of
   * integers, of depth alone, of a render bundle, with an occlusion query open, or whose samples are not stored.
   */
  take(context: RenderContext, region: Region, x?: number, y?: number): boolean
  /** It waits for the GPU. What was taken is there once its render call has ended. */
  read(): Pixels[Format]
  /** Never blocks. The copy may be freed at once. It rejects if the device is lost. */
  readLater(): Promise<Pixels[Format]>
  free(): void
}

export interface Readback {
  /** With `into`, a render target's texture of that size holds the picture. Such a copy is for showing, not for reading. */
  createCopy<Format extends keyof Pixels>(width: number, height: number, format: Format, into?: Texture): Copy<Format>
  /**
   * The bytes of an uploaded RGBA8 texture as they are stored, with `y` counted from its first row. It waits for the
   * GPU. Null for a texture that cannot be read.
   */
  readTexture(texture: Texture, region: Region): Uint8Array | null
  /** Frees what it keeps between calls, but not the copies. It can be used again. */
  release(): void
}

export function pixelsOf<Format extends keyof Pixels>(format: Format, buffer: ArrayBuffer): Pixels[Format] {
  return (format === 'bytes' ? new Uint8Array(buffer) : new Float32Array(buffer)) as Pixels[Format]
}

export const bytesPerPixel = (format: keyof Pixels): number => (format === 'bytes' ? 4 : 16)
