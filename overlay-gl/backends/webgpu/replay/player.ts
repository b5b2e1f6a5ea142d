import type { Camera, Object3D } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { OverlayPass } from '../../../paint/draw-list.ts'
import { hasPixels } from '../../../paint/has-pixels.ts'
import type { PlayOptions, Recording } from '../../backend.ts'
import { withOverrides } from '../../overrides.ts'
import { CallPlayer, type Run, SETTERS } from '../../replay/call-player.ts'
import { outlastsFrame } from '../../replay/feedback.ts'
import { type AnyRenderer, readSettings, type Settings } from '../../replay/recording.ts'
import { call, lendRandom, renderSwapped, withValuesOf } from '../../replay/repeat.ts'
import { SceneValues } from '../../scene-values.ts'
import type { NodeRenderer, RenderContext } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import { requireNames } from '../renderer/private-names.ts'
import { bypassing, canBypass } from './bypass.ts'
import { emptyCanvas, readCanvas } from './canvas.ts'
import { HeldNodes } from './held-nodes.ts'
import type { NodeTime } from './node-time.ts'
import type { NodeRecording, NodeStep } from './recording.ts'

/** Makes a recorded frame's calls of a `WebGPURenderer` again. Post-processing nodes make their own, inside those. */
export class NodePlayer extends CallPlayer<NodeRenderer & AnyRenderer> {
  readonly #parts: Parts
  readonly #time: NodeTime

  constructor(parts: Parts, pass: OverlayPass, time: NodeTime) {
    super(parts.renderer as NodeRenderer & AnyRenderer, pass)
    this.#parts = parts
    this.#time = time
  }

  override recordingOf(scene: Object3D, camera: Camera): NodeRecording | null {
    const recording = super.recordingOf(scene, camera)
    const rest = { moment: { ...this.#time.lastDrawn }, state: { overrides: [] }, passes: [] }
    return recording && { ...recording, steps: recording.steps.map((step) => ({ ...step, ...rest })) }
  }

  canBypass(recording: Recording): boolean {
    const { flows, frozen } = this.feedbackOf(recording)
    return frozen.size > 0 && flows.every(({ to, effect }) => !frozen.has(to) || canBypass(effect))
  }

  outlastsFrame(recording: Recording, camera: Camera | undefined): boolean {
    return outlastsFrame(recording as NodeRecording, this.feedbackOf(recording), camera, false)
  }

  /** With `offScreen`, the caller sends the passes elsewhere, and the canvas is left as it is. */
  play(recording: Recording, options: PlayOptions & { offScreen?: boolean } = {}): void {
    const { renderer, pass } = this
    requireNames(renderer, 'drawing a frame again')
    // WebGPU reports an error for each texture that three would make for such a canvas.
    if (!hasPixels(this.#parts.canvas) && renderer.backend.isWebGPUBackend) throw new Error('the canvas has no pixels')
    const run = this.beginRun(recording, options)
    const { stopped } = this.feedbackOf(recording)
    const bypasses = options.bypass ? bypassing(stopped) : []
    const nodes = new HeldNodes(renderer, stopped)
    const undos = [() => nodes.release(), lendRandom(), ...this.guard(run.frozen), this.#wrapRenders(run)]
    if (options.onDraw) undos.push(this.#parts.hooks.onDraw(options.onDraw))
    const state = new SceneValues()
    state.addAll(renderer)
    try {
      if (!options.offScreen) emptyCanvas(this.#parts)
      if (!options.offScreen && pass.preserved && pass.canRestore) pass.paint(null, 'restore')
      for (const step of (recording as NodeRecording).steps) {
        nodes.goTo(step.moment, this.#time.shown ?? undefined)
        if (!this.leavesOut(step, run)) withOverrides(bypasses, () => this.#playStep(step, run))
      }
    } catch (error) {
      // three was stopped in the middle of a render call, and its next one would count as nested.
      for (const { holder, key, value } of state.changed()) holder[key] = value
      throw error
    } finally {
      for (const undo of undos.reverse()) undo()
      this.#set(run.present)
    }
  }

  readCanvas(): Uint32Array {
    return readCanvas(this.#parts.canvas)
  }

  #playStep(step: NodeStep, run: Run): void {
    const { renderer } = this
    const { method, args, settings } = step
    this.#set(Object.fromEntries(SETTERS.map((setter) => [setter, this.argumentsOf(setter, settings, run)])))
    withOverrides(step.state.overrides, () => {
      if (method !== 'render') return withOverrides(step.overrides, () => call(renderer, method, args))
      withValuesOf(step, run.recording.steps, () => call(renderer, '_renderScene', args))
      this.finishCube(step)
    })
  }

  /** Only what differs is set, since setting the viewport also resets its depth range. */
  #set(settings: Partial<Record<keyof Settings, unknown[]>>): void {
    const present = readSettings(this.renderer)
    for (const setter of SETTERS) {
      const args = settings[setter]!
      if (args.some((value, i) => value !== present[setter][i])) call(this.renderer, setter, args)
    }
  }

  /** Gives each render call its camera, and a pass node's call its values. Returns the undo. */
  #wrapRenders({ recording, cameras, frozen }: Run): () => void {
    const { renderer } = this.#parts
    const passes = (recording as NodeRecording).steps.flatMap((step) => step.passes)
    const left = new Set(passes)
    return wrapMethod(renderer, '_renderScene', (render) => (scene, camera, useFrameBufferTarget) => {
      const target = renderer.getRenderTarget()
      if (frozen.has(target)) return undefined
      let context: RenderContext | undefined
      const renderThrough = (through: Camera): void => {
        context = render(scene, through, useFrameBufferTarget)
      }
      const draw = (): void => {
        if (cameras?.from === camera) renderSwapped(scene, cameras, renderThrough)
        else renderThrough(camera)
      }
      const pass = [...left].find((each) => each.args[0] === scene && each.args[1] === camera && each.target === target)
      if (pass) {
        left.delete(pass)
        withValuesOf(pass, passes, draw)
      } else draw()
      return context
    })
  }
}
