import type { Texture } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { bindingsOf, type Drawable, type Managed } from '../memory/internals.ts'
import type { NodeResources } from '../memory/resources.ts'
import { requireNames } from '../renderer/private-names.ts'

/**
 * Makes an edit of a texture's settings show. three fixes the colour space when it creates a texture, and on WebGPU may
 * build the filter and the wrapping into a shader, so `needsUpdate` is not enough. The game hears of no `dispose`.
 */
export class TextureEdits {
  readonly #renderer: Managed
  readonly #resources: NodeResources
  /** Edits are numbered from 1. */
  #edits = 0
  readonly #editedAt = new WeakMap<Texture, number>()
  readonly #checkedAt = new WeakMap<Drawable, number>()

  constructor(renderer: Managed, resources: NodeResources) {
    this.#renderer = renderer
    this.#resources = resources
  }

  apply(texture: Texture, setting: string): void {
    if (!this.#resources.isUploaded(texture)) return
    requireNames(this.#renderer, "an edit of a texture's settings")
    const { _nodes, backend } = this.#renderer
    if (this.#edits === 0) this.#resources.untilStopped(this.#wrap())
    this.#edits++
    this.#editedAt.set(texture, this.#edits)
    if (setting === 'colorSpace') this.#createAgain(texture)
    // r180 makes one sampler for each texture.
    backend.createSampler?.(texture)
    for (const [key, { bindings }] of _nodes.nodeBuilderCache)
      if (bindingsOf(bindings).some(({ textureNode }) => textureNode?.value === texture))
        _nodes.nodeBuilderCache.delete(key)
  }

  /** The old one is left to the garbage collector, since a render bundle may still use it. */
  #createAgain(texture: Texture): void {
    const { _textures, backend } = this.#renderer
    this.#resources.holdings.forget(texture)
    backend.data.delete(texture)
    delete _textures.data.get(texture)!.isDefaultTexture
    _textures.updateTexture(texture)
  }

  /** three keeps no list of what it has built, so each object is built again when it is next drawn. */
  #wrap(): () => void {
    return wrapMethod(this.#renderer._objects, 'get', (get) => (...args) => {
      const drawable = get(...args)
      const checkedAt = this.#checkedAt.get(drawable) ?? 0
      if (checkedAt === this.#edits) return drawable
      const isStale = bindingsOf(drawable._bindings ?? []).some(
        ({ texture }) => texture && (this.#editedAt.get(texture) ?? 0) > checkedAt,
      )
      if (isStale) drawable.dispose()
      const current = isStale ? get(...args) : drawable
      this.#checkedAt.set(current, this.#edits)
      return current
    })
  }
}
