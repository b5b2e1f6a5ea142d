import { type Camera, type Object3D, type RenderTarget, type Texture, Vector2, type WebGLRenderer } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { FramePlayer, PlayOptions, Reach, Recording } from '../../backend.ts'
import { withOverrides } from '../../overrides.ts'
import type { FinalPass } from '../pass/final-pass.ts'
import { GlState } from '../pass/gl-state.ts'
import { type Feedback, findFeedback, type Image, outlastsFrame } from './feedback.ts'
import {
  type DrawHooks,
  framebufferOf,
  readSettings,
  type Settings,
  type Step,
  type WebGLRecording,
} from './recording.ts'
import { call, keepCounters, lendRandom, type Methods, repeatRender, repeatState, setsState } from './repeat.ts'

const LAST_CUBE_FACE = 5
/** In the order in which they are put back: binding a target applies the viewport and the scissor. */
const SETTERS = ['setViewport', 'setScissor', 'setScissorTest', 'setClearColor', 'setRenderTarget'] as const

/** What one replay goes by. */
interface Run extends PlayOptions {
  readonly recording: WebGLRecording
  readonly frozen: ReadonlySet<Image>
  /** The settings as the replay found them. */
  readonly present: Settings
}

/** Makes a recorded frame's calls again. */
export class WebGLPlayer implements FramePlayer {
  readonly #renderer: WebGLRenderer
  readonly #context: GlState
  readonly #hooks: DrawHooks
  readonly #pass: FinalPass
  readonly #knownClearValue: () => unknown[] | null
  readonly #feedback = new WeakMap<Recording, Feedback>()

  constructor(renderer: WebGLRenderer, hooks: DrawHooks, pass: FinalPass, knownClearValue: () => unknown[] | null) {
    this.#renderer = renderer
    this.#context = new GlState(renderer)
    this.#hooks = hooks
    this.#pass = pass
    this.#knownClearValue = knownClearValue
  }

  recordingOf(scene: Object3D, camera: Camera): WebGLRecording | null {
    const renderer = this.#renderer
    if (renderer.getRenderTarget() !== null || !renderer.autoClear || !renderer.autoClearColor) return null
    const settings = readSettings(renderer)
    const step = { owner: renderer, method: 'render', args: [scene, camera], settings, writes: [], overrides: [] }
    const { width, height } = renderer.getSize(new Vector2())
    return { steps: [step], renderCalls: 1, endSettings: settings, width, height, framebuffers: new Map() }
  }

  reach(recording: Recording): Reach {
    return this.#feedbackOf(recording).reach
  }

  outlastsFrame(recording: Recording, camera: Camera | undefined): boolean {
    const { enabled, autoUpdate } = this.#renderer.shadowMap
    return outlastsFrame(recording as WebGLRecording, this.#feedbackOf(recording), camera, enabled && !autoUpdate)
  }

  play(recording: Recording, options: PlayOptions = {}): void {
    const { frozen } = this.#feedbackOf(recording)
    const run: Run = {
      ...options,
      recording: recording as WebGLRecording,
      frozen,
      present: readSettings(this.#renderer),
    }
    const { gl, state } = this.#context
    // Asking GL waits for all that the game has just drawn.
    const clearValue = this.#knownClearValue() ?? [...(gl.getParameter(gl.COLOR_CLEAR_VALUE) as Float32Array), false]
    // A scene's background leaves its colour here, and a game's own `clear` uses it.
    const restoreClearValue = (): void => call(state.buffers.color, 'setClear', clearValue)
    const undos = [keepCounters(this.#renderer), lendRandom(), ...this.#freeze(frozen)]
    if (options.onDraw) undos.push(this.#hooks.onDraw(options.onDraw))
    try {
      this.#resetCanvas()
      const { steps, endSettings } = run.recording
      for (const setter of SETTERS) this.#set(setter, steps[0].settings, run)
      restoreClearValue()
      steps.forEach((step, i) => this.#playStep(step, steps[i + 1]?.settings ?? endSettings, run))
    } finally {
      for (const undo of undos.reverse()) undo()
      for (const setter of SETTERS) call(this.#renderer, setter, run.present[setter])
      restoreClearValue()
    }
  }

  readCanvas(): Uint32Array {
    const { gl } = this.#context
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl
    const pixels = new Uint8Array(width * height * 4)
    const before = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
    // three leaves a buffer bound during an asynchronous read.
    const packBuffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer | null
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null)
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null)
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, packBuffer)
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, before)
    return new Uint32Array(pixels.buffer)
  }

  #feedbackOf(recording: Recording): Feedback {
    const feedback = this.#feedback.get(recording) ?? findFeedback(recording as WebGLRecording, this.#pass.preserved)
    this.#feedback.set(recording, feedback)
    return feedback
  }

  /** Makes the canvas as a frame finds it: empty, or with the game's last picture if it is preserved. */
  #resetCanvas(): void {
    const { gl, state } = this.#context
    this.#context.enter()
    state.buffers.stencil.setMask(0xffffffff)
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0])
    gl.clearBufferfi(gl.DEPTH_STENCIL, 0, state.buffers.depth.getReversed?.() ? 0 : 1, 0)
    this.#context.leave()
    if (this.#pass.preserved && this.#pass.canRestore) this.#pass.paint(null, 'restore')
  }

  /** Leaves out every write to a frozen image, also inside a render call. Returns the undos. */
  #freeze(frozen: ReadonlySet<Image>): (() => void)[] {
    if (frozen.size === 0) return []
    const renderer = this.#renderer
    const guard = (method: string, written: (args: unknown[]) => Image): (() => void) =>
      wrapMethod(renderer as unknown as Methods, method, (write) => (...args) => {
        if (!frozen.has(written(args))) write(...args)
      })
    const copiedTo = (args: unknown[]): Image => {
      const texture = (args as Texture[]).findLast((arg) => arg?.isTexture)!
      return [...frozen].find((image) => (image as RenderTarget | null)?.texture === texture) ?? texture
    }
    return [
      guard('clear', () => renderer.getRenderTarget()),
      guard('copyFramebufferToTexture', copiedTo),
      guard('copyTextureToTexture', copiedTo),
      this.#hooks.onDraw(({ target }) => (frozen.has(target) ? 'skip' : undefined)),
    ]
  }

  #playStep(step: Step, after: Settings, run: Run): void {
    const { owner, method, args } = step
    const setter = method === 'setClearAlpha' ? 'setClearColor' : SETTERS.find((name) => name === method)
    if (setter) return withOverrides(step.overrides, () => this.#set(setter, after, run))
    if (setsState(step, this.#renderer)) return repeatState(step, this.#renderer)
    // A frozen target was not bound, so nothing that uses the bound one can run.
    if (run.frozen.has(step.settings.setRenderTarget[0]) && method !== 'copyTextureToTexture') return
    if (method === 'render') this.#render(step, run)
    else if (method === 'blitFramebuffer') this.#blit(args, run.recording)
    else withOverrides(step.overrides, () => call(owner, method, args))
  }

  #set(setter: (typeof SETTERS)[number], settings: Settings, { recording, present, frozen }: Run): void {
    const renderer = this.#renderer
    let args: unknown[] = settings[setter]
    // Binding a disposed target would allocate it again.
    if (setter === 'setRenderTarget' && frozen.has(args[0] as Image)) return
    if (setter === 'setClearColor') {
      // The colour that the frame ended with is the game's, and follows an edit. Any other is a pass's own.
      const [color, alpha] = recording.endSettings[setter]
      if (color.equals(settings[setter][0]) && alpha === args[1]) args = present[setter]
    } else if (setter === 'setViewport' || setter === 'setScissor') {
      // After a resize, each box keeps its share of the canvas.
      const { width, height } = renderer.getSize(new Vector2())
      const scales = [width / recording.width || 1, height / recording.height || 1]
      args = settings[setter].map((value, i) => value * scales[i % 2])
    }
    call(renderer, setter, args)
  }

  #render(step: Step, { recording, cameras }: Run): void {
    repeatRender(step, recording.steps, this.#renderer, cameras)
    // A cube camera ends by having its blurred copy made again.
    const [target, face] = step.settings.setRenderTarget
    if (target && 'isWebGLCubeRenderTarget' in target && face === LAST_CUBE_FACE) target.texture.needsPMREMUpdate = true
  }

  /** The last two arguments are the framebuffers that were bound. A resize replaces a target's, so they are looked up. */
  #blit(args: unknown[], { framebuffers }: WebGLRecording): void {
    const { gl } = this.#context
    const [from, to] = args.slice(-2).map((bound) => [...framebuffers].find(([, own]) => own === bound)?.[0])
    if (!from || !to) return
    const [source, destination] = [from, to].map((target) => framebufferOf(this.#renderer, target))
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
