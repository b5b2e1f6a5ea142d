import type { Camera, Material, Object3D, RenderTarget } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { OverlayPass } from '../../../paint/draw-list.ts'
import { CallRecorder } from '../../replay/call-recorder.ts'
import type { AnyRenderer, Methods, Write } from '../../replay/recording.ts'
import { SceneValues } from '../../scene-values.ts'
import type { NodeRenderer, RenderContext, RenderObject } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import type { NodeTime } from './node-time.ts'
import { momentOf, watchUpdates } from './nodes.ts'
import type { NodePlayer } from './player.ts'
import type { NodeRecording, NodeStep, PassRender } from './recording.ts'
import { stateOf, addUniforms } from './values.ts'

/** The render call under way, if a replay repeats it with its own values. */
interface Noting {
  readonly values: SceneValues
  readonly materials: Set<Material>
}

/** Records the calls that the game makes of a `WebGPURenderer`. Compute calls are left out, so no replay repeats one. */
export class NodeRecorder extends CallRecorder<NodeRenderer & AnyRenderer> {
  readonly #parts: Parts
  readonly #pass: OverlayPass
  readonly #time: NodeTime
  #updates: ReturnType<typeof watchUpdates> | null = null
  #noting: Noting | null = null
  /** Whether each render call under way is a quad's. */
  #onlyQuads = true

  constructor(parts: Parts, pass: OverlayPass, time: NodeTime) {
    super(parts.renderer as NodeRenderer & AnyRenderer)
    this.#parts = parts
    this.#pass = pass
    this.#time = time
  }

  /** Notes the shader time of each frame, since three's own loop moves it on after a game has stopped. Returns the undo. */
  watch(): () => void {
    return wrapMethod(this.#parts.renderer, '_renderScene', (render) => (scene, camera, useFrameBufferTarget) => {
      if (this.#isGames) this.#time.noteDrawn()
      return render(scene, camera, useFrameBufferTarget)
    })
  }

  override take(): NodeRecording {
    const recording = super.take() as NodeRecording
    for (const { state, passes } of recording.steps) for (const call of [state, ...passes]) this.keepChanged(call)
    return recording
  }

  async loadPlayer(): Promise<NodePlayer> {
    const { NodePlayer } = await import('./player.ts')
    return new NodePlayer(this.#parts, this.#pass, this.#time)
  }

  protected wrap(): (() => void)[] {
    const { renderer, hooks } = this.#parts
    const updates = watchUpdates(renderer)
    this.#updates = updates
    return [
      wrapMethod(renderer, '_renderScene', (render) => (scene, camera, useFrameBufferTarget) => {
        const call = (): RenderContext | undefined => render(scene, camera, useFrameBufferTarget)
        if (!this.#records) return call()
        return this.record(renderer, 'render', [scene, camera], () => this.#render(scene, camera, call))
      }),
      ...['clear', 'copyFramebufferToTexture', 'copyTextureToTexture'].map((method) =>
        wrapMethod(renderer as unknown as Methods, method, (call) => (...args) => {
          return this.#records ? this.record(renderer, method, args, () => call(...args)) : call(...args)
        }),
      ),
      ...this.#wrapClears(),
      () => updates.stop(),
      hooks.onDraw((draw) => this.noteDraw(draw)),
      hooks.onSample((texture) => this.noteSample(texture)),
      hooks.tap((draw, _, renderObject) => {
        this.#noteUniforms(renderObject)
        draw()
      }),
    ]
  }

  protected describe(step: NodeStep, values: SceneValues): void {
    Object.assign(step, { moment: momentOf(this.renderer), state: { overrides: [] }, passes: [] })
    this.values.set(step.state, stateOf(this.renderer))
    const [target] = step.settings.setRenderTarget
    if (target) values.addTarget(target)
    const scene = step.args[0] as Object3D | undefined
    if (step.method === 'render' && scene?.isObject3D) values.addScene(scene, this.maxObjects)
  }

  protected framebufferOf(target: RenderTarget): unknown {
    return (this.renderer as unknown as { _textures: WeakSet<object> })._textures.has(target)
  }

  protected override addWrite(to: Write['to'], draw?: Write['draw']): Write {
    const effect = this.#updates?.node
    const write = super.addWrite(to, draw)
    return Object.assign(write, effect?.isShadowBaseNode ? { nested: false } : { effect })
  }

  get #isGames(): boolean {
    return !this.ignoring && this.#parts.ownWork === 0
  }

  /** One renderer can draw to several canvases. */
  get #records(): boolean {
    const { renderer } = this
    return (
      this.#isGames && Boolean(this.open ?? renderer.getRenderTarget() ?? renderer.domElement === this.#parts.canvas)
    )
  }

  #render<Result>(scene: Object3D, camera: Camera, call: () => Result): Result {
    const step = this.open as NodeStep
    const [outer, onlyQuads] = [this.#noting, this.#onlyQuads]
    const isQuad = 'isQuadMesh' in scene
    const isStep = step.method === 'render' && this.renderDepth === 1
    const pass = !isStep && onlyQuads && !isQuad ? this.#addPass(step, scene, camera) : null
    const values = this.values.get(isStep ? step : pass!)
    this.#noting = values ? { values, materials: new Set() } : null
    this.#onlyQuads &&= isQuad
    try {
      return call()
    } finally {
      this.#noting = outer
      this.#onlyQuads = onlyQuads
      if (pass) values!.addCamera(camera)
    }
  }

  #addPass(step: NodeStep, scene: Object3D, camera: Camera): PassRender {
    const target = this.renderer.getRenderTarget()
    const node = this.#updates?.node
    const pass = { args: [scene, camera], target, node, depth: this.renderDepth - 1, overrides: [] }
    const values = new SceneValues()
    values.addScene(scene, this.maxObjects)
    this.values.set(pass, values)
    step.passes.push(pass)
    return pass
  }

  #noteUniforms(renderObject: RenderObject): void {
    const noting = this.#noting
    if (!noting || noting.materials.size >= this.maxObjects || noting.materials.has(renderObject.material)) return
    noting.materials.add(renderObject.material)
    addUniforms(noting.values, renderObject)
  }

  /** A render call clears as its pass begins. */
  #wrapClears(): (() => void)[] {
    const api = this.renderer.backend as unknown as {
      beginRender(context: RenderContext & { clearColor: boolean }): void
      clear(color: boolean, depth: boolean, stencil: boolean, context?: RenderContext | null, ...rest: unknown[]): void
    }
    const note = (context?: RenderContext | null): void => {
      if (this.open) this.addWrite(context?.textures ? context.renderTarget : null)
    }
    return [
      wrapMethod(api, 'beginRender', (begin) => (context) => {
        if (context.clearColor) note(context)
        begin(context)
      }),
      wrapMethod(api, 'clear', (clear) => (color, depth, stencil, context, ...rest) => {
        if (color) note(context)
        clear(color, depth, stencil, context, ...rest)
      }),
    ]
  }
}
