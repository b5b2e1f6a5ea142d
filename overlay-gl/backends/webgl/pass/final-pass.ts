import type { Backdrop, DrawList, OverlayPass } from '../../../paint/draw-list.ts'
import type { GlState } from './gl-state.ts'
import { KeptPicture } from './kept-picture.ts'
import { QuadIndices } from './quad-indices.ts'
import { QuadPass } from './quad-pass.ts'
import { type DepthTexture, ShapePass } from './shape-pass.ts'

/** Each is made when a paint first needs it. */
interface GlParts {
  readonly indices: QuadIndices
  shapes?: ShapePass
  quads?: QuadPass
  picture?: KeptPicture
}

/** Paints over the finished frame with raw WebGL 2. A second `renderer.render` would be tone-mapped and counted. */
export class FinalPass implements OverlayPass {
  painting = false
  /** Whether the canvas holds something of the overlay's. Only a preserved canvas needs to know. */
  paintedOver = false
  readonly preserved: boolean
  readonly #context: GlState
  readonly #depth: readonly DepthTexture[]
  #parts: GlParts | null = null

  constructor(context: GlState, depth: readonly DepthTexture[]) {
    this.#context = context
    this.#depth = depth
    this.preserved = this.#context.gl.getContextAttributes()?.preserveDrawingBuffer ?? false
  }

  get canRestore(): boolean {
    const { width, height } = this.#context.canvas
    return this.#parts?.picture?.fits(width, height) ?? false
  }

  dropPicture(): void {
    this.#parts?.picture?.drop()
  }

  paint(list: DrawList | null, backdrop: Backdrop): void {
    const { width, height } = this.#context.canvas
    if (width * height === 0) return
    this.painting = true
    this.#context.enter()
    try {
      this.#draw(list, backdrop)
    } finally {
      this.#context.leave()
      this.painting = false
    }
  }

  /** Frees every GL object, or forgets them while the context is lost. The next paint makes new ones. */
  release(): void {
    for (const part of Object.values(this.#parts ?? {}) as { dispose(): void }[]) part.dispose()
    this.#parts = null
  }

  #draw(list: DrawList | null, backdrop: Backdrop): void {
    const context = this.#context
    const { width, height } = context.canvas
    this.#parts ??= { indices: new QuadIndices(context.gl) }
    const parts = this.#parts
    parts.indices.bind()

    if (backdrop === 'keep') {
      parts.picture ??= new KeptPicture(context, parts.indices)
      parts.picture.keep(width, height)
    } else if (backdrop === 'restore') parts.picture?.restore()
    else if (backdrop === 'black') context.gl.clearBufferfv(context.gl.COLOR, 0, [0, 0, 0, 1])

    this.paintedOver = list !== null
    if (!list) return
    if (list.view && (list.layerCount > 0 || parts.shapes)) {
      parts.shapes ??= new ShapePass(context, parts.indices, this.#depth)
      parts.shapes.draw(list, list.view)
    }
    parts.quads ??= new QuadPass(context, parts.indices)
    parts.quads.draw(list.quads, list.sheet, width, height)
  }
}
