import type { Object3D, RenderTarget, Texture, WebGLRenderer } from 'three'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { DrawCall, DrawHook } from '../backend.ts'

type Draw = WebGLRenderer['renderBufferDirect']
type SampleHook = (texture: Texture) => void

/** The subscribers to draw calls and to the textures that they sample. The renderer is wrapped only while there are any. */
export class DrawHooks {
  /** While there are hooks, it hears of each object whose GL objects three looks up, in a draw call or not. */
  onLookup: ((object: unknown) => void) | null = null
  /** While there are hooks, it makes the draw calls that they let through. No hook hears of its calls of `draw`. */
  instead: ((draw: Draw, ...args: Parameters<Draw>) => void) | null = null
  /** The object of the draw call under way, if the hooks were told of that call. */
  drawn: Object3D | undefined
  readonly #renderer: WebGLRenderer
  #drawHooks: readonly DrawHook[] = []
  #sampleHooks: readonly SampleHook[] = []
  #undos: (() => void)[] = []
  /** The target of the draw call under way, if there is one. */
  #drawingTo: RenderTarget | null | undefined

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer
  }

  onDraw(hook: DrawHook): () => void {
    this.#drawHooks = [...this.#drawHooks, hook]
    this.#wrapAgain()
    return () => {
      this.#drawHooks = this.#drawHooks.filter((other) => other !== hook)
      this.#wrapAgain()
    }
  }

  onSample(hook: SampleHook): () => void {
    this.#sampleHooks = [...this.#sampleHooks, hook]
    this.#wrapAgain()
    return () => {
      this.#sampleHooks = this.#sampleHooks.filter((other) => other !== hook)
      this.#wrapAgain()
    }
  }

  readonly #wrapAgain = (): void => {
    for (const undo of this.#undos.splice(0)) undo()
    if (this.#drawHooks.length + this.#sampleHooks.length === 0) return
    const canvas = this.#renderer.domElement
    // A restored context replaces `renderer.properties`.
    canvas.addEventListener('webglcontextrestored', this.#wrapAgain)
    this.#undos = [
      this.#wrapDraws(),
      this.#wrapTextureLookups(),
      () => canvas.removeEventListener('webglcontextrestored', this.#wrapAgain),
    ]
  }

  #wrapDraws(): () => void {
    const renderer = this.#renderer
    // It goes with the wrapper, so the last object that was drawn is not kept alive.
    const call = {} as { -readonly [Key in keyof DrawCall]: DrawCall[Key] }
    return wrapMethod(renderer, 'renderBufferDirect', (draw) => (camera, scene, geometry, material, object, group) => {
      call.object = object
      call.geometry = geometry
      call.material = material
      call.camera = camera
      call.target = renderer.getRenderTarget()
      const hooks = this.#drawHooks
      for (let i = 0; i < hooks.length; i++) {
        const answer = hooks[i](call)
        if (answer === 'skip') return
        if (answer) call.material = answer
      }
      // Draw calls nest: three makes an environment map inside the first one that needs it.
      const outer = this.#drawingTo
      const outerObject = this.drawn
      this.#drawingTo = call.target
      this.drawn = object
      try {
        if (this.instead) this.instead(draw, camera, scene, geometry, call.material, object, group)
        else draw(camera, scene, geometry, call.material, object, group)
      } finally {
        this.#drawingTo = outer
        this.drawn = outerObject
      }
    })
  }

  /** three looks up each texture on its way to a sampler, whichever material, uniform or skeleton holds it. */
  #wrapTextureLookups(): () => void {
    return wrapMethod(this.#renderer.properties, 'get', (get) => (object) => {
      this.onLookup?.(object)
      if ((object as Texture | undefined)?.isTexture && this.#drawingTo === this.#renderer.getRenderTarget()) {
        const hooks = this.#sampleHooks
        for (let i = 0; i < hooks.length; i++) hooks[i](object as Texture)
      }
      return get(object)
    })
  }
}
