import type { Camera, WebGLRenderer } from 'three'
import type { PlayOptions, Recording } from '../../backend.ts'
import { withOverrides } from '../../overrides.ts'
import { CallPlayer, type Run, type Setter, SETTERS } from '../../replay/call-player.ts'
import { type Image, outlastsFrame } from '../../replay/feedback.ts'
import type { CallRecording, Settings, Step } from '../../replay/recording.ts'
import { call, lendRandom } from '../../replay/repeat.ts'
import { readBytes } from '../calls/read-pixels.ts'
import type { FinalPass } from '../pass/final-pass.ts'
import { GlState } from '../pass/gl-state.ts'
import { type DrawHooks, framebufferOf } from './recording.ts'
import { keepCounters, repeatRender, repeatState, setsState } from './repeat.ts'

/** Makes a recorded frame's calls again. */
export class WebGLPlayer extends CallPlayer<WebGLRenderer> {
  readonly #context: GlState
  readonly #hooks: DrawHooks
  readonly #knownClearValue: () => unknown[] | null

  constructor(renderer: WebGLRenderer, hooks: DrawHooks, pass: FinalPass, knownClearValue: () => unknown[] | null) {
    super(renderer, pass)
    this.#context = new GlState(renderer)
    this.#hooks = hooks
    this.#knownClearValue = knownClearValue
  }

  outlastsFrame(recording: Recording, camera: Camera | undefined): boolean {
    const { enabled, autoUpdate } = this.renderer.shadowMap
    return outlastsFrame(recording as CallRecording, this.feedbackOf(recording), camera, enabled && !autoUpdate)
  }

  play(recording: Recording, options: PlayOptions = {}): void {
    const run = this.beginRun(recording, options)
    const { gl, state } = this.#context
    // Asking GL waits for all that the game has just drawn.
    const clearValue = this.#knownClearValue() ?? [...(gl.getParameter(gl.COLOR_CLEAR_VALUE) as Float32Array), false]
    // A scene's background leaves its colour here, and a game's own `clear` uses it.
    const restoreClearValue = (): void => call(state.buffers.color, 'setClear', clearValue)
    const undos = [keepCounters(this.renderer), lendRandom(), ...this.#freeze(run.frozen)]
    if (options.onDraw) undos.push(this.#hooks.onDraw(options.onDraw))
    try {
      this.#resetCanvas()
      const { steps, endSettings } = run.recording
      for (const setter of SETTERS) this.#set(setter, steps[0].settings, run)
      restoreClearValue()
      steps.forEach((step, i) => this.#playStep(step, steps[i + 1]?.settings ?? endSettings, run))
    } finally {
      for (const undo of undos.reverse()) undo()
      for (const setter of SETTERS) call(this.renderer, setter, run.present[setter])
      restoreClearValue()
    }
  }

  readCanvas(): Uint32Array {
    const { gl } = this.#context
    return new Uint32Array(readBytes(gl, null, [0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight]).buffer)
  }

  /** Makes the canvas as a frame finds it: empty, or with the game's last picture if it is preserved. */
  #resetCanvas(): void {
    const { gl, state } = this.#context
    this.#context.enter()
    state.buffers.stencil.setMask(0xffffffff)
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0])
    gl.clearBufferfi(gl.DEPTH_STENCIL, 0, state.buffers.depth.getReversed?.() ? 0 : 1, 0)
    this.#context.leave()
    if (this.pass.preserved && this.pass.canRestore) this.pass.paint(null, 'restore')
  }

  /** Leaves out every write to a frozen image, also inside a render call. Returns the undos. */
  #freeze(frozen: ReadonlySet<Image>): (() => void)[] {
    if (frozen.size === 0) return []
    return [...this.guard(frozen), this.#hooks.onDraw(({ target }) => (frozen.has(target) ? 'skip' : undefined))]
  }

  #playStep(step: Step, after: Settings, run: Run): void {
    const { owner, method, args } = step
    const setter = method === 'setClearAlpha' ? 'setClearColor' : SETTERS.find((name) => name === method)
    if (setter) return withOverrides(step.overrides, () => this.#set(setter, after, run))
    if (setsState(step, this.renderer)) return repeatState(step, this.renderer)
    if (this.leavesOut(step, run)) return
    if (method === 'render') this.#render(step, run)
    else if (method === 'blitFramebuffer') this.#blit(args, run.recording)
    else withOverrides(step.overrides, () => call(owner, method, args))
  }

  #set(setter: Setter, settings: Settings, run: Run): void {
    // Binding a disposed target would allocate it again.
    if (setter === 'setRenderTarget' && run.frozen.has(settings[setter][0])) return
    call(this.renderer, setter, this.argumentsOf(setter, settings, run))
  }

  #render(step: Step, { recording, cameras }: Run): void {
    repeatRender(step, recording.steps, this.renderer, cameras)
    this.finishCube(step)
  }

  /** The last two arguments are the framebuffers that were bound. A resize replaces a target's, so they are looked up. */
  #blit(args: unknown[], { framebuffers }: CallRecording): void {
    const { gl } = this.#context
    const [from, to] = args.slice(-2).map((bound) => [...framebuffers].find(([, own]) => own === bound)?.[0])
    if (!from || !to) return
    const [source, destination] = [from, to].map((target) => framebufferOf(this.renderer, target))
    if (!source || !destination) return
    const boxes = source === args.at(-2) ? args.slice(0, 8) : [0, 0, from.width, from.height, 0, 0, to.width, to.height]
    const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
    const draw = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source)
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, destination)
    call(gl, 'blitFramebuffer', [...boxes, ...args.slice(8, 10)])
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read)
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, draw)
  }
}
