import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { MadeDraw } from '../../draw-probe.ts'
import { drawnCount, drawnTriangles } from '../../draw-sizes.ts'
import { standsFor } from '../own-draws/stands-for.ts'
import { hasTriangles } from '../renderer/has-triangles.ts'
import type { FallbackApi, NativeApi, RenderObject } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import { requireNames } from '../renderer/private-names.ts'
import { type EncoderListener, hearEncoder } from './encoder-calls.ts'

export interface DrawListener {
  /** Whether it comes closer to the draw call than the others. */
  readonly innermost?: true
  /** It must call `make`, and may split the pass before and after. */
  around(draw: MadeDraw, make: () => void, renderObject: RenderObject): void
}

type Counts = Parameters<EncoderListener>[0]

interface BufferRenderer {
  render(start: number, count: number): void
  renderInstances(start: number, count: number, instances: number): void
  renderMultiDraw(starts: Int32Array, counts: Int32Array, draws: number): void
}

function describe({ object, geometry, material, camera, context, bundle }: RenderObject, counts: Counts): MadeDraw {
  const drawnTo = context.textures && context.renderTarget
  const target = drawnTo && standsFor.has(drawnTo) ? standsFor.get(drawnTo)! : drawnTo
  const call = { object, geometry, material, camera, target, ...(bundle && { bundled: true as const }) }
  if (!counts) return { ...call, triangles: 0, instances: 0, indirect: true }
  return {
    ...call,
    triangles: hasTriangles({ object, material }) ? drawnTriangles(counts.vertices, counts.instances) : 0,
    instances: drawnCount(counts.instances),
  }
}

/** Tells listeners of each draw call that reaches the graphics API. The renderer is wrapped only while there are any. */
export class DrawTaps {
  readonly #parts: Parts
  #listeners: readonly DrawListener[] = []
  #undos: (() => void)[] = []

  constructor(parts: Parts) {
    this.#parts = parts
  }

  /** Returns the undo. */
  add(listener: DrawListener): () => void {
    const { renderer } = this.#parts
    const { backend } = renderer
    requireNames(renderer, 'the draw list')
    if (this.#listeners.length === 0)
      this.#undos = backend.isWebGPUBackend ? [this.#tapNative(backend)] : this.#tapFallback(backend)
    this.#listeners = listener.innermost ? [listener, ...this.#listeners] : [...this.#listeners, listener]
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== listener)
      if (this.#listeners.length === 0) for (const undo of this.#undos.splice(0)) undo()
    }
  }

  #tell(draw: MadeDraw, make: () => void, renderObject: RenderObject): void {
    let tapped = make
    for (const listener of this.#listeners) {
      const inner = tapped
      tapped = () => listener.around(draw, inner, renderObject)
    }
    tapped()
  }

  #tapNative(api: NativeApi): () => void {
    return this.#parts.hooks.tap((draw, _, renderObject) =>
      hearEncoder(api, renderObject.context, draw, (counts, make) =>
        this.#tell(describe(renderObject, counts), make, renderObject),
      ),
    )
  }

  #tapFallback(api: FallbackApi): (() => void)[] {
    const { bufferRenderer } = api as unknown as { bufferRenderer: BufferRenderer }
    let current: RenderObject | null = null
    const tell = (vertices: number, instances: number, make: () => void, parts = instances): void => {
      if (current && parts > 0)
        this.#tell({ ...describe(current, { vertices, instances }), instances: drawnCount(parts) }, make, current)
      else make()
    }
    return [
      this.#parts.hooks.tap((draw, _, renderObject) => {
        current = renderObject
        try {
          draw()
        } finally {
          current = null
        }
      }),
      wrapMethod(bufferRenderer, 'render', (render) => (start, count) => tell(count, 1, () => render(start, count))),
      wrapMethod(
        bufferRenderer,
        'renderInstances',
        (render) => (start, count, instances) => tell(count, instances, () => render(start, count, instances)),
      ),
      wrapMethod(bufferRenderer, 'renderMultiDraw', (render) => (starts, counts, draws) => {
        const vertices = counts.subarray(0, draws).reduce((sum, count) => sum + count, 0)
        tell(vertices, 1, () => render(starts, counts, draws), draws)
      }),
    ]
  }
}
