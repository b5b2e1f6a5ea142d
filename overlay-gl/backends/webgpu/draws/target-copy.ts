// Copies a target around one draw call, and shows the copy once the frame is over. So whatever the frame goes on to
// clear or copy, the picture is the one that stood at that call.
import { isInteger } from '../../../../engine/profiling/texture-sizes.ts'
import type { DrawChoice, TargetCopy } from '../../draw-probe.ts'
import { unnoticed } from '../own-draws/screen-pass.ts'
import type { RenderObject } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import type { DrawTaps } from './draw-taps.ts'
import { Encoding, UNREADABLE } from './encoding.ts'
import { type Moment, type Shape, Snapshots } from './snapshots.ts'

function shapeOf({ context: { width, height, textures, depthTexture }, material }: RenderObject): Shape {
  const byDepth = textures?.length === 0 || 'isShadowPassMaterial' in material
  return { width, height, depth: byDepth ? depthTexture : null }
}

export class WebGPUTargetCopy implements TargetCopy {
  problem = ''
  readonly #parts: Parts
  readonly #taps: DrawTaps
  #snapshots: Snapshots | null = null
  #taken: { readonly linear: boolean; readonly opaque: boolean } | null = null

  constructor(parts: Parts, taps: DrawTaps) {
    this.#parts = parts
    this.#taps = taps
  }

  take({ matches, skip }: DrawChoice): () => boolean {
    const encoding = new Encoding()
    let seen = 0
    this.#taken = null
    this.problem = ''
    const untap = this.#taps.add({
      around: (draw, make, renderObject) => {
        const linear = encoding.isLinear(renderObject)
        if (seen > skip || !matches(draw)) return make()
        seen++
        if (seen <= skip) return make()
        const copied = this.#copy('before', renderObject)
        make()
        if (copied && this.#copy('after', renderObject)) this.#taken = { linear, opaque: draw.target !== null }
      },
    })
    return () => {
      untap()
      return this.#taken !== null
    }
  }

  show(moment: Moment, outline: boolean): void {
    if (this.#taken) this.#snapshots!.show(moment, outline, this.#taken.linear, this.#taken.opaque)
  }

  release(): void {
    unnoticed(this.#parts, () => this.#snapshots?.dispose())
    this.#snapshots = null
    this.#taken = null
  }

  #copy(moment: Moment, renderObject: RenderObject): boolean {
    const { context } = renderObject
    const shape = shapeOf(renderObject)
    if (!this.#snapshots?.fits(shape)) this.release()
    const copied = unnoticed(this.#parts, () => {
      this.#snapshots ??= new Snapshots(this.#parts, shape)
      return this.#snapshots.take(moment, context)
    })
    const [color] = context.textures ?? []
    if (!copied) this.problem = color && isInteger(color) ? 'its target holds integers' : UNREADABLE
    return copied
  }
}
