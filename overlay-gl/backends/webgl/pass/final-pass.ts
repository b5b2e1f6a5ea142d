import type { WebGLRenderer } from 'three'
import type { View } from '../../../paint/view.ts'
import type { QuadBatch } from '../../../paint/quad-batch.ts'
import type { GlyphSheet } from '../../../paint/font/glyph-sheet.ts'
import { GlState } from './gl-state.ts'
import { KeptPicture } from './kept-picture.ts'
import { QuadIndices } from './quad-indices.ts'
import { QuadPass } from './quad-pass.ts'
import { type ShapeList, ShapePass } from './shape-pass.ts'

/** Everything that one paint draws. */
export interface DrawList extends ShapeList {
  readonly quads: QuadBatch
  readonly sheet: GlyphSheet
  readonly view: View | null
}

/** What to do with the game's picture first: nothing, keep a copy of it, bring the kept copy back, or black it out. */
export type Backdrop = 'leave' | 'keep' | 'restore' | 'black'

interface Resources {
  readonly indices: QuadIndices
  shapes?: ShapePass
  quads?: QuadPass
  picture?: KeptPicture
}

/** Paints over the finished frame with raw WebGL 2. A second `renderer.render` would be tone-mapped and counted. */
export class FinalPass {
  readonly #context: GlState
  #resources: Resources | null = null

  constructor(renderer: WebGLRenderer) {
    this.#context = new GlState(renderer)
  }

  canRestore(width: number, height: number): boolean {
    return this.#resources?.picture?.fits(width, height) ?? false
  }

  /** Call when the game has drawn a frame that was not kept. */
  dropPicture(): void {
    this.#resources?.picture?.drop()
  }

  paint(list: DrawList, backdrop: Backdrop, width: number, height: number): void {
    const context = this.#context
    context.enter()
    try {
      const resources = (this.#resources ??= { indices: new QuadIndices(context.gl) })
      const { indices } = resources
      indices.bind()
      if (backdrop === 'keep') (resources.picture ??= new KeptPicture(context, indices)).keep(width, height)
      else if (backdrop === 'restore') resources.picture?.restore()
      else if (backdrop === 'black') context.gl.clearBufferfv(context.gl.COLOR, 0, [0, 0, 0, 1])
      if (list.view && (list.layerCount > 0 || resources.shapes)) {
        resources.shapes ??= new ShapePass(context, indices)
        resources.shapes.draw(list, list.view)
      }
      resources.quads ??= new QuadPass(context, indices)
      resources.quads.draw(list.quads, list.sheet, width, height)
    } finally {
      context.leave()
    }
  }

  /** Frees every GL object, or forgets them while the context is lost. The next paint makes new ones. */
  release(): void {
    for (const resource of Object.values(this.#resources ?? {}) as { dispose(): void }[]) resource.dispose()
    this.#resources = null
  }
}
