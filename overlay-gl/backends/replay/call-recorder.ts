import { type Camera, type RenderTarget, type Texture, Vector2 } from 'three'
import type { DrawCall, FramePlayer, FrameRecorder } from '../backend.ts'
import { SceneValues } from '../scene-values.ts'
import { type AnyRenderer, type CallRecording, readSettings, type Step, type Write } from './recording.ts'

/** Keeps the list of a game's calls. A backend wraps the methods, and says which values each call depends on. */
export abstract class CallRecorder<Renderer extends AnyRenderer> implements FrameRecorder {
  protected readonly renderer: Renderer
  /** The step whose call has not returned yet. */
  protected open: Step | null = null
  protected renderDepth = 0
  protected maxObjects = 0
  protected ignoring = false
  protected readonly values = new WeakMap<Pick<Step, 'overrides'>, SceneValues>()
  #undos: (() => void)[] = []
  #steps: Step[] = []
  /** Where the steps of the running callback begin, or -1 between callbacks. */
  #callbackStart = -1

  constructor(renderer: Renderer) {
    this.renderer = renderer
  }

  get running(): boolean {
    return this.#undos.length > 0
  }

  start(maxObjects: number): void {
    this.maxObjects = maxObjects
    if (!this.running) this.#undos = this.wrap()
  }

  stop(): void {
    for (const undo of this.#undos.splice(0)) undo()
    this.#steps = []
  }

  dropEarlierCallbacks(): void {
    this.#steps.splice(0, this.#callbackStart < 0 ? Infinity : this.#callbackStart)
    if (this.#callbackStart > 0) this.#callbackStart = 0
  }

  take(): CallRecording {
    const { renderer } = this
    const steps = this.#steps.splice(0)
    const framebuffers = new Map<RenderTarget, unknown>()
    for (const step of steps) {
      this.keepChanged(step)
      const [target] = step.settings.setRenderTarget
      if (target) framebuffers.set(target, this.framebufferOf(target))
    }
    if (this.#callbackStart > 0) this.#callbackStart = 0
    const { width, height } = renderer.getSize(new Vector2())
    const renderCalls = steps.filter(({ method }) => method === 'render').length
    return { steps, renderCalls, framebuffers, width, height, endSettings: readSettings(renderer) }
  }

  ignore(work: () => void): void {
    const before = this.ignoring
    this.ignoring = true
    try {
      work()
    } finally {
      this.ignoring = before
    }
  }

  abstract loadPlayer(): Promise<FramePlayer>
  /** Returns the undos. */
  protected abstract wrap(): (() => void)[]
  /** Adds what a step that is about to run depends on. */
  protected abstract describe(step: Step, values: SceneValues): void
  protected abstract framebufferOf(target: RenderTarget): unknown

  /** Runs a wrapped call, as a step or as a part of the open one. */
  protected record<Result>(owner: object, method: string, args: unknown[], call: () => Result): Result {
    const outer = this.open
    const step = outer ?? this.#addStep(owner, method, args)
    const renders = method === 'render'
    this.open = step
    if (method.startsWith('copy')) this.#noteCopy(args)
    if (renders) this.renderDepth++
    try {
      return call()
    } finally {
      this.open = outer
      if (renders) this.renderDepth--
      if (renders && !outer && (args[1] as Camera)?.isCamera) this.values.get(step)?.addCamera(args[1] as Camera)
    }
  }

  protected keepChanged(call: Pick<Step, 'overrides'>): void {
    call.overrides = this.values.get(call)?.changed() ?? []
    this.values.delete(call)
  }

  protected noteDraw({ target, geometry, material, camera }: DrawCall): void {
    if (!this.open) return
    const last = this.open.writes.at(-1)
    const write = last?.draw && last.to === target ? last : this.addWrite(target, { geometry, material, camera })
    write.draws++
  }

  protected noteSample(texture: Texture): void {
    const writes = this.open?.writes
    const target = this.renderer.getRenderTarget()
    const write = writes?.findLast(({ to }) => to === target)
    if (!write) return
    // Other targets may have been drawn since the draw call began, and it reads them as they are now.
    const current = write === writes!.at(-1) ? write : this.addWrite(target, write.draw)
    current.reads.add(texture)
  }

  protected addWrite(to: Write['to'], draw?: Write['draw']): Write {
    const write: Write = { to, draw, draws: 0, reads: new Set(), nested: this.renderDepth > 1 }
    this.open!.writes.push(write)
    return write
  }

  #addStep(owner: object, method: string, args: unknown[]): Step {
    if (this.#callbackStart < 0) {
      this.#callbackStart = this.#steps.length
      queueMicrotask(() => {
        this.#callbackStart = -1
      })
    }
    const settings = readSettings(this.renderer)
    const step: Step = { owner, method, args: [...args], settings, writes: [], overrides: [] }
    const values = new SceneValues()
    this.describe(step, values)
    if (method.startsWith('copy')) {
      // A game may reuse the vectors that say where.
      for (const place of args as Texture[])
        if (place && typeof place === 'object' && !place.isTexture) values.addAll(place)
    }
    this.values.set(step, values)
    this.#steps.push(step)
    return step
  }

  #noteCopy(args: unknown[]): void {
    // Releases of three differ in where the textures stand among the arguments, but the source comes first.
    const textures = (args as Texture[]).filter((arg) => arg?.isTexture)
    this.addWrite(textures.pop()!).reads.add(textures[0] ?? this.renderer.getRenderTarget())
  }
}
