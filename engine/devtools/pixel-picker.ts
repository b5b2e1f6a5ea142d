// The overlay lends the store a way to ask the GPU what a pixel shows. Without one, picks cast a ray.
import type { IUniform, Material, Object3D, Ray, Texture, Vector3, Vector4 } from 'three'

export interface PixelHit {
  readonly object: Object3D
  /** Null for an object that is not instanced or batched. */
  readonly instance: number | null
  /** From the depth that the object drew. */
  readonly point: Vector3
  /** From the camera that drew it. */
  readonly ray: Ray
}

/** Its points go from -1 to 1 across and up the canvas. */
export interface PixelPicker {
  readonly canvas: HTMLCanvasElement
  /** False where each point of a `Points` is one pixel, whatever its material's size. */
  readonly sizesPoints: boolean
  /** Resolves when `pick` sees every pass of the frame, and not only the main one. Null if it already does. */
  prepare(): Promise<void> | null
  /** Null where the pixel shows the background, and undefined while the GPU cannot be asked. */
  pick(x: number, y: number): PixelHit | null | undefined
  /** The object alone, without waiting for the GPU. It takes its time, so that calls in a row cost the game little. */
  pickLater(x: number, y: number): Promise<Object3D | null | undefined>
  /** Turns the viewport of one of an ArrayCamera's cameras into device pixels from the canvas's bottom left. */
  paneOf(viewport: Vector4): Vector4
  /** The uniforms that a material was compiled with. Undefined until it has been drawn. The game's TSL uniforms have `isNode`. */
  uniformsOf(material: Material): Readonly<Record<string, IUniform>> | undefined
  /** For a renderer on which `needsUpdate` is not enough to apply a texture's new setting. */
  readonly textureEdited?: ((texture: Texture, setting: string) => void) | undefined
}

let lent: PixelPicker | null = null

export const pixelPicker = (): PixelPicker | null => lent

/** Returns the undo. */
export function lendPicker(picker: PixelPicker): () => void {
  lent = picker
  return () => {
    if (lent === picker) lent = null
  }
}
