import type { Object3D, Texture } from 'three'
import { Demand } from '../../../engine/profiling/demand.ts'
import type { Pass } from '../../../engine/profiling/frame-data.ts'
import { type Census, type MemoryReport, reportMemory } from '../../../engine/profiling/memory-ledger.ts'
import type { DrawCall, RendererBackend } from '../../backends/backend.ts'
import type { RenderTargets } from '../../frame/render-targets.ts'
import { FrameUse } from './frame-use.ts'
import { GraphRecorder } from './graph-recorder.ts'

export interface ResourceSources {
  readonly backend: RendererBackend
  readonly targets: RenderTargets
  readonly currentPass: () => Pass | undefined
  readonly scene: () => Object3D | undefined
}

/** Follows each draw call for the frame graph, and to tell used memory from unused. It subscribes only while one of them is wanted. */
export class ResourceWatcher {
  readonly graphDemand = new Demand()
  readonly memoryDemand = new Demand()
  /** Whether the frame under way, or else the last, has its graph recorded. */
  graphing = false
  /** How many objects and allocations the last report went through. */
  work = 0
  /** Whether a command or a click has come since the last report. */
  changed = false

  readonly #sources: ResourceSources
  readonly #use = new FrameUse()
  readonly #graph: GraphRecorder
  #mark: Census | null = null
  #subscriptions: (() => void)[] = []

  constructor(sources: ResourceSources) {
    this.#sources = sources
    this.#graph = new GraphRecorder(sources.backend.resources, sources.targets)
  }

  beginFrame(frame: number): void {
    const { backend } = this.#sources
    this.graphing = this.graphDemand.take()
    const watchingUse = this.memoryDemand.take()
    if (watchingUse) this.#use.beginFrame()
    else this.#use.forget()
    if (this.graphing) this.#graph.beginFrame(frame)
    if (!this.graphing && !watchingUse) this.#unsubscribe()
    else if (this.#subscriptions.length === 0)
      this.#subscriptions = [backend.onDraw(this.#draw), backend.onSample(this.#sample)]
  }

  endFrame(): void {
    this.#use.endFrame()
  }

  /** Has the next frames watched, to see what they use. */
  watch(): void {
    this.memoryDemand.want()
  }

  memory(): MemoryReport {
    return reportMemory(this.#take(), this.#mark)
  }

  /** Growth is measured from now on, or no longer. */
  setMark(on: boolean): void {
    this.#mark = on ? this.#take() : null
  }

  release(): void {
    this.#unsubscribe()
    this.#use.forget()
    this.graphing = false
  }

  #take(): Census {
    const { backend, targets, scene } = this.#sources
    const drawnTo = targets.all.map((known) => known.target!)
    const census = backend.resources.memory!.take(this.#use.inUse(scene(), drawnTo), (target, name) =>
      targets.familyOf(target, name),
    )
    this.work = census.work
    this.changed = false
    this.watch()
    return census
  }

  readonly #draw = (call: DrawCall): void => {
    this.#use.draw(call)
    if (this.graphing) this.#graph.draw(this.#sources.currentPass(), call.target)
  }

  readonly #sample = (texture: Texture): void => {
    this.#use.sample(texture)
    if (this.graphing) this.#graph.sample(texture)
  }

  #unsubscribe(): void {
    while (this.#subscriptions.length > 0) this.#subscriptions.pop()!()
  }
}
