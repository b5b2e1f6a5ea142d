import type { Texture } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { DrawCall, DrawHook } from '../../backend.ts'
import type { NodeRenderer, RenderContext, RenderObject } from './internals.ts'

type SampleHook = (texture: Texture) => void
/** It stands between the hooks and the GPU, and calls `draw` to let the draw call through. */
export type DrawTap = (draw: () => void, call: DrawCall, renderObject: RenderObject) => void

/**
 * The subscribers to draw calls and to the textures that they sample. They hear of a draw call as three hands it to the
 * graphics API. By then three has drawn all that it samples, such as shadow maps, so calls come in the GPU's order.
 */
export class DrawHooks {
  /** Runs before the hooks of each draw call. */
  beforeDraw: (() => void) | null = null
  /** The passes that are recording a bundle. three keeps what goes into one, so no hook may change it. */
  readonly bundling = new Set<RenderContext>()
  readonly #renderer: NodeRenderer
  #drawHooks: readonly DrawHook[] = []
  #sampleHooks: readonly SampleHook[] = []
  #taps: readonly DrawTap[] = []
  /** The call that is being made again with a hook's material. */
  #replaced: DrawCall | null = null
  #muted = false

  constructor(renderer: NodeRenderer) {
    this.#renderer = renderer
  }

  get active(): boolean {
    return !this.#muted && this.#drawHooks.length + this.#sampleHooks.length + this.#taps.length > 0
  }

  /** Runs draw calls that nobody hears of. */
  without<Result>(work: () => Result): Result {
    const muted = this.#muted
    this.#muted = true
    try {
      return work()
    } finally {
      this.#muted = muted
    }
  }

  /** Returns the undo. */
  wrap(): () => void {
    return wrapMethod(this.#renderer.backend, 'draw', (draw) => (renderObject, info) => {
      this.beforeDraw?.()
      if (!this.active || this.bundling.has(renderObject.context)) draw(renderObject, info)
      else this.#hooked(renderObject, () => draw(renderObject, info))
    })
  }

  onDraw(hook: DrawHook): () => void {
    this.#drawHooks = [...this.#drawHooks, hook]
    return () => {
      this.#drawHooks = this.#drawHooks.filter((other) => other !== hook)
    }
  }

  onSample(hook: SampleHook): () => void {
    this.#sampleHooks = [...this.#sampleHooks, hook]
    return () => {
      this.#sampleHooks = this.#sampleHooks.filter((other) => other !== hook)
    }
  }

  /** For the draw calls that the hooks let through. A later tap goes around the earlier ones. Returns the undo. */
  tap(tap: DrawTap): () => void {
    this.#taps = [...this.#taps, tap]
    return () => {
      this.#taps = this.#taps.filter((other) => other !== tap)
    }
  }

  #hooked(renderObject: RenderObject, draw: () => void): void {
    const { object, geometry, material, camera, context } = renderObject
    if (this.#replaced?.object === object && this.#replaced.material === material)
      return this.#make(renderObject, this.#replaced, draw)
    const call = {
      object,
      geometry,
      material,
      camera,
      target: context.textures && context.renderTarget,
      samplesFromTop: true,
    }
    for (const hook of this.#drawHooks) {
      const answer = hook(call)
      if (answer === 'skip') return
      if (answer) call.material = answer
    }
    if (call.material === material) this.#make(renderObject, call, draw)
    else this.#replace(renderObject, call)
  }

  #replace({ scene, lightsNode, group, clippingContext }: RenderObject, call: DrawCall): void {
    const { object, material, camera } = call
    const outer = this.#replaced
    this.#replaced = call
    try {
      this.#renderer._renderObjectDirect(object, material, scene, camera, lightsNode, group, clippingContext)
    } finally {
      this.#replaced = outer
    }
  }

  #make(renderObject: RenderObject, call: DrawCall, draw: () => void): void {
    if (this.#sampleHooks.length > 0) this.#tellSamples(renderObject)
    let tapped = draw
    for (const tap of this.#taps) {
      const inner = tapped
      tapped = () => tap(inner, call, renderObject)
    }
    tapped()
  }

  #tellSamples(renderObject: RenderObject): void {
    for (const { bindings } of renderObject.getBindings()) {
      for (const { isSampledTexture, texture } of bindings) {
        if (isSampledTexture && texture) for (const hook of this.#sampleHooks) hook(texture)
      }
    }
  }
}
