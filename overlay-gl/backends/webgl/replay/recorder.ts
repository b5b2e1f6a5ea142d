import { type Camera, type Object3D, type RenderTarget, type Texture, Vector2, type WebGLRenderer } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { DrawCall, FramePlayer, FrameRecorder } from '../../backend.ts'
import { SceneValues } from '../../scene-values.ts'
import type { FinalPass } from '../pass/final-pass.ts'
import { type DrawHooks, framebufferOf, readSettings, type Step, type WebGLRecording, type Write } from './recording.ts'

type Methods = Record<string, (...args: unknown[]) => unknown>

const RENDERER_CALLS =
  /^(render|clear|copy\w+ToTexture|set(RenderTarget|Viewport|Scissor|ScissorTest|ClearColor|ClearAlpha))$/

/** Records the calls that the game makes of a renderer. It wraps nothing while it is stopped. */
export class WebGLRecorder implements FrameRecorder {
  readonly #renderer: WebGLRenderer
  readonly #hooks: DrawHooks
  readonly #pass: FinalPass
  readonly #values = new WeakMap<Step, SceneValues>()
  #undos: (() => void)[] = []
  #steps: Step[] = []
  /** Where the steps of the running callback begin, or -1 between callbacks. */
  #callbackStart = -1
  /** The step whose call has not returned yet. */
  #open: Step | null = null
  #renderDepth = 0
  #maxObjects = 0
  #ignoring = false
  /** The arguments of the last `setClear` of three's colour buffer, if it has been called since `start`. */
  #clearValue: unknown[] | null = null

  constructor(renderer: WebGLRenderer, hooks: DrawHooks, pass: FinalPass) {
    this.#renderer = renderer
    this.#hooks = hooks
    this.#pass = pass
  }

  get running(): boolean {
    return this.#undos.length > 0
  }

  start(maxObjects: number): void {
    this.#maxObjects = maxObjects
    if (this.running) return
    const renderer = this.#renderer
    this.#wrap(renderer, RENDERER_CALLS)
    // Stencil masks are set through these.
    for (const buffer of Object.values(renderer.state.buffers)) this.#wrap(buffer, /^set/)
    this.#undos.push(
      // pmndrs postprocessing copies the scene's depth with this.
      this.#wrapCall(renderer.getContext(), 'blitFramebuffer'),
      this.#hooks.onDraw((draw) => this.#noteDraw(draw)),
      this.#hooks.onSample((texture) => this.#noteSample(texture)),
    )
  }

  stop(): void {
    for (const undo of this.#undos.splice(0)) undo()
    this.#steps = []
    this.#clearValue = null
  }

  dropEarlierCallbacks(): void {
    this.#steps.splice(0, this.#callbackStart < 0 ? Infinity : this.#callbackStart)
    if (this.#callbackStart > 0) this.#callbackStart = 0
  }

  take(): WebGLRecording {
    const renderer = this.#renderer
    const steps = this.#steps.splice(0)
    const framebuffers = new Map<RenderTarget, unknown>()
    for (const step of steps) {
      step.overrides = this.#values.get(step)?.changed() ?? []
      this.#values.delete(step)
      const [target] = step.settings.setRenderTarget
      if (target) framebuffers.set(target, framebufferOf(renderer, target))
    }
    if (this.#callbackStart > 0) this.#callbackStart = 0
    const { width, height } = renderer.getSize(new Vector2())
    const renderCalls = steps.filter(({ method }) => method === 'render').length
    return { steps, renderCalls, framebuffers, width, height, endSettings: readSettings(renderer) }
  }

  ignore(work: () => void): void {
    const before = this.#ignoring
    this.#ignoring = true
    try {
      work()
    } finally {
      this.#ignoring = before
    }
  }

  async loadPlayer(): Promise<FramePlayer> {
    const { WebGLPlayer } = await import('./player.ts')
    return new WebGLPlayer(this.#renderer, this.#hooks, this.#pass, () => this.#clearValue)
  }

  #wrap(owner: object, methods: RegExp): void {
    for (const method of Object.keys(owner)) if (methods.test(method)) this.#undos.push(this.#wrapCall(owner, method))
  }

  #wrapCall(owner: object, method: string): () => void {
    return wrapMethod(owner as Methods, method, (call) => (...args) => {
      // The depth and stencil buffers' methods of this name take one argument.
      if (method === 'setClear' && args.length > 1) this.#clearValue = args
      if (this.#ignoring || this.#pass.painting) return call(...args)
      const outer = this.#open
      const step = outer ?? this.#addStep(owner, method, args)
      const renders = method === 'render'
      this.#open = step
      this.#noteWrite(method, args)
      if (renders) this.#renderDepth++
      try {
        return call(...args)
      } finally {
        this.#open = outer
        if (renders) this.#renderDepth--
        if (renders && !outer && (args[1] as Camera)?.isCamera) this.#values.get(step)?.addCamera(args[1] as Camera)
      }
    })
  }

  #addStep(owner: object, method: string, args: unknown[]): Step {
    const renderer = this.#renderer
    if (this.#callbackStart < 0) {
      this.#callbackStart = this.#steps.length
      queueMicrotask(() => {
        this.#callbackStart = -1
      })
    }
    const step: Step = { owner, method, args: [...args], settings: readSettings(renderer), writes: [], overrides: [] }
    const values = new SceneValues()
    const subject = args[0] as (Object3D & RenderTarget) | undefined
    if (method === 'render' && subject?.isObject3D) {
      values.addAll(renderer)
      values.addAll(renderer.shadowMap)
      values.addScene(subject, this.#maxObjects)
    } else if (method === 'setRenderTarget' && subject) {
      for (const holder of [subject.viewport, subject.scissor]) values.addAll(holder)
      values.add(subject, 'scissorTest')
    } else if (method === 'blitFramebuffer') {
      const gl = renderer.getContext() as WebGL2RenderingContext
      step.args.push(gl.getParameter(gl.READ_FRAMEBUFFER_BINDING), gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING))
    } else if (method.startsWith('copy')) {
      // A game may reuse the vectors that say where.
      for (const place of args as Texture[])
        if (place && typeof place === 'object' && !place.isTexture) values.addAll(place)
    }
    this.#values.set(step, values)
    this.#steps.push(step)
    return step
  }

  #noteWrite(method: string, args: unknown[]): void {
    if (method === 'clear' && (args[0] ?? true)) this.#addWrite(this.#renderer.getRenderTarget())
    if (!method.startsWith('copy')) return
    // Releases of three differ in where the textures stand among the arguments, but the source comes first.
    const textures = (args as Texture[]).filter((arg) => arg?.isTexture)
    this.#addWrite(textures.pop()!).reads.add(textures[0] ?? this.#renderer.getRenderTarget())
  }

  #noteDraw({ target, geometry, material, camera }: DrawCall): void {
    if (!this.#open) return
    const last = this.#open.writes.at(-1)
    const write = last?.draw && last.to === target ? last : this.#addWrite(target, { geometry, material, camera })
    write.draws++
  }

  #noteSample(texture: Texture): void {
    const writes = this.#open?.writes
    const target = this.#renderer.getRenderTarget()
    const write = writes?.findLast(({ to }) => to === target)
    if (!write) return
    // Other targets may have been drawn since the draw call began, and it reads them as they are now.
    const current = write === writes!.at(-1) ? write : this.#addWrite(target, write.draw)
    current.reads.add(texture)
  }

  #addWrite(to: Write['to'], draw?: Write['draw']): Write {
    const write: Write = { to, draw, draws: 0, reads: new Set(), nested: this.#renderDepth > 1 }
    this.#open!.writes.push(write)
    return write
  }
}
