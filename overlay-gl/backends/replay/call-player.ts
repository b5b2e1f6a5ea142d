import { type Camera, type Object3D, type RenderTarget, type Texture, Vector2 } from 'three'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { OverlayPass } from '../../paint/draw-list.ts'
import type { FramePlayer, PlayOptions, Reach, Recording } from '../backend.ts'
import { type Feedback, findFeedback, type Image } from './feedback.ts'
import {
  type AnyRenderer,
  type CallRecording,
  type Methods,
  readSettings,
  type Settings,
  type Step,
} from './recording.ts'

const LAST_CUBE_FACE = 5
/** In the order in which they are put back: binding a target applies the viewport and the scissor. */
export const SETTERS = ['setViewport', 'setScissor', 'setScissorTest', 'setClearColor', 'setRenderTarget'] as const
export type Setter = (typeof SETTERS)[number]

/** What one replay goes by. */
export interface Run extends PlayOptions {
  readonly recording: CallRecording
  readonly frozen: ReadonlySet<Image>
  /** The settings as the replay found them. */
  readonly present: Settings
}

/** The part of a player that is the same for both of three's renderers. */
export abstract class CallPlayer<Renderer extends AnyRenderer> implements FramePlayer {
  protected readonly renderer: Renderer
  protected readonly pass: OverlayPass
  readonly #feedback = new WeakMap<Recording, Feedback>()

  constructor(renderer: Renderer, pass: OverlayPass) {
    this.renderer = renderer
    this.pass = pass
  }

  recordingOf(scene: Object3D, camera: Camera): CallRecording | null {
    const { renderer } = this
    if (renderer.getRenderTarget() !== null || !renderer.autoClear || !renderer.autoClearColor) return null
    const settings = readSettings(renderer)
    const step = { owner: renderer, method: 'render', args: [scene, camera], settings, writes: [], overrides: [] }
    const { width, height } = renderer.getSize(new Vector2())
    return { steps: [step], renderCalls: 1, endSettings: settings, width, height, framebuffers: new Map() }
  }

  reach(recording: Recording): Reach {
    return this.feedbackOf(recording).reach
  }

  abstract outlastsFrame(recording: Recording, camera: Camera | undefined): boolean
  abstract play(recording: Recording, options?: PlayOptions): void
  abstract readCanvas(): Uint32Array

  protected feedbackOf(recording: Recording): Feedback {
    const feedback = this.#feedback.get(recording) ?? findFeedback(recording as CallRecording, this.pass.preserved)
    this.#feedback.set(recording, feedback)
    return feedback
  }

  protected beginRun(recording: Recording, options: PlayOptions): Run {
    const { frozen } = this.feedbackOf(recording)
    return { ...options, recording: recording as CallRecording, frozen, present: readSettings(this.renderer) }
  }

  /** Leaves out every clear of a frozen image and every copy to one, also inside a render call. Returns the undos. */
  protected guard(frozen: ReadonlySet<Image>): (() => void)[] {
    const { renderer } = this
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
    ]
  }

  /** A frozen target is not bound, so nothing that uses the bound one can run. */
  protected leavesOut({ method, settings }: Step, { frozen }: Run): boolean {
    return frozen.has(settings.setRenderTarget[0]) && method !== 'copyTextureToTexture'
  }

  /** The arguments with which a replay repeats a setting. */
  protected argumentsOf(setter: Setter, settings: Settings, { recording, present }: Run): unknown[] {
    if (setter === 'setClearColor') {
      // The colour that the frame ended with is the game's, and follows an edit. Any other is a pass's own.
      const [color, alpha] = recording.endSettings[setter]
      if (color.equals(settings[setter][0]) && alpha === settings[setter][1]) return present[setter]
    } else if (setter === 'setViewport' || setter === 'setScissor') {
      // After a resize, each box keeps its share of the canvas.
      const { width, height } = this.renderer.getSize(new Vector2())
      const scales = [width / recording.width || 1, height / recording.height || 1]
      return settings[setter].map((value, i) => value * scales[i % 2])
    }
    return settings[setter]
  }

  /** A cube camera ends by having its blurred copy made again. */
  protected finishCube({ settings }: Step): void {
    const [target, face] = settings.setRenderTarget
    if (target && 'isCubeTexture' in target.texture && face === LAST_CUBE_FACE) target.texture.needsPMREMUpdate = true
  }
}
