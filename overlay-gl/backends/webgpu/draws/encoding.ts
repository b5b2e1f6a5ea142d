import { standsFor } from '../own-draws/stands-for.ts'
import type { RenderObject } from '../renderer/internals.ts'

interface Built {
  getNodeBuilderState(): { readonly fragmentShader: string }
}

export const UNREADABLE =
  'a pass cannot be read while it has an occlusion query open, draws to several layers at once, or does not keep its samples'

/** Follows a frame's draw calls. An effect may convert the picture to sRGB, and the effects after it pass that on. */
export class Encoding {
  #converted = false

  /** Whether the draw call's target holds colours that have still to be converted. Call it for each, in their order. */
  isLinear(renderObject: RenderObject): boolean {
    const { object, context } = renderObject
    const isEffect = context.textures !== null && 'isQuadMesh' in object
    const built = renderObject as unknown as Built
    this.#converted =
      isEffect && (this.#converted || built.getNodeBuilderState().fragmentShader.includes('sRGBTransferOETF'))
    return context.textures !== null && !this.#converted && !standsFor.has(context.renderTarget!)
  }
}
