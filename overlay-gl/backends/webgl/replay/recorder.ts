import type { Object3D, RenderTarget, WebGLRenderer } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { FramePlayer } from '../../backend.ts'
import { CallRecorder } from '../../replay/call-recorder.ts'
import type { Methods, Step } from '../../replay/recording.ts'
import type { SceneValues } from '../../scene-values.ts'
import type { FinalPass } from '../pass/final-pass.ts'
import { type DrawHooks, framebufferOf } from './recording.ts'

const RENDERER_CALLS =
  /^(render|clear|copy\w+ToTexture|set(RenderTarget|Viewport|Scissor|ScissorTest|ClearColor|ClearAlpha))$/

/** Records the calls that the game makes of a renderer. It wraps nothing while it is stopped. */
export class WebGLRecorder extends CallRecorder<WebGLRenderer> {
  readonly #hooks: DrawHooks
  readonly #pass: FinalPass
  /** The arguments of the last `setClear` of three's colour buffer, if it has been called since `start`. */
  #clearValue: unknown[] | null = null

  constructor(renderer: WebGLRenderer, hooks: DrawHooks, pass: FinalPass) {
    super(renderer)
    this.#hooks = hooks
    this.#pass = pass
  }

  async loadPlayer(): Promise<FramePlayer> {
    const { WebGLPlayer } = await import('./player.ts')
    return new WebGLPlayer(this.renderer, this.#hooks, this.#pass, () => this.#clearValue)
  }

  protected wrap(): (() => void)[] {
    const { renderer } = this
    return [
      ...this.#wrapCalls(renderer, RENDERER_CALLS),
      // Stencil masks are set through these.
      ...Object.values(renderer.state.buffers).flatMap((buffer) => this.#wrapCalls(buffer, /^set/)),
      // pmndrs postprocessing copies the scene's depth with this.
      this.#wrapCall(renderer.getContext(), 'blitFramebuffer'),
      this.#hooks.onDraw((draw) => this.noteDraw(draw)),
      this.#hooks.onSample((texture) => this.noteSample(texture)),
      () => {
        this.#clearValue = null
      },
    ]
  }

  protected describe({ method, args }: Step, values: SceneValues): void {
    const { renderer } = this
    const subject = args[0] as (Object3D & RenderTarget) | undefined
    if (method === 'render' && subject?.isObject3D) {
      values.addAll(renderer)
      values.addAll(renderer.shadowMap)
      values.addScene(subject, this.maxObjects)
    } else if (method === 'setRenderTarget' && subject) values.addTarget(subject)
    else if (method === 'blitFramebuffer') {
      const gl = renderer.getContext() as WebGL2RenderingContext
      args.push(gl.getParameter(gl.READ_FRAMEBUFFER_BINDING), gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING))
    }
  }

  protected framebufferOf(target: RenderTarget): unknown {
    return framebufferOf(this.renderer, target)
  }

  #wrapCalls(owner: object, methods: RegExp): (() => void)[] {
    return Object.keys(owner)
      .filter((method) => methods.test(method))
      .map((method) => this.#wrapCall(owner, method))
  }

  #wrapCall(owner: object, method: string): () => void {
    return wrapMethod(owner as Methods, method, (call) => (...args) => {
      // The depth and stencil buffers' methods of this name take one argument.
      if (method === 'setClear' && args.length > 1) this.#clearValue = args
      if (this.ignoring || this.#pass.painting) return call(...args)
      return this.record(owner, method, args, () => {
        if (method === 'clear' && (args[0] ?? true)) this.addWrite(this.renderer.getRenderTarget())
        return call(...args)
      })
    })
  }
}
