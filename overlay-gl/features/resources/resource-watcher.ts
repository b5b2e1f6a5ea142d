import type { Object3D, Texture } from 'three'
import { Demand } from '../../../engine/profiling/demand.ts'
import type { Pass } from '../../../engine/profiling/frame-data.ts'
import { type Census, type MemoryReport, reportMemory } from '../../../engine/profiling/memory-ledger.ts'
import type { DrawCall, RendererBackend } from '../../backends/backend.ts'
import type { RenderTargets } from '../../frame/render-targets.ts'
import { GraphRecorder } from './graph-recorder.ts'
import { MemoryCensus } from './memory-census.ts'

export interface ResourceSources {
  readonly backend: RendererBackend
  readonly targets: RenderTargets
  readonly currentPass: () => Pass | undefined
  readonly scene: () => Object3D | undefined
}

/** Follows each draw call for the frame graph and the memory census. It subscribes only while one of them is wanted. */
export class ResourceWatcher {
  readonly graphDemand = new Demand()
  readonly memoryDemand = new Demand()
  /** Whether the frame under way, or else the last, has its graph recorded. */
  graphing = false

  readonly #sources: ResourceSources
  readonly #census: MemoryCensus
  readonly #graph: GraphRecorder
  #counting = false
  #mark: Census | null = null
  #sceneSeen = false
  #subscriptions: (() => void)[] = []

  constructor(sources: ResourceSources) {
    this.#sources = sources
    this.#census = new MemoryCensus(sources.backend.resources, sources.targets)
    this.#graph = new GraphRecorder(sources.backend.resources, sources.targets)
  }

  beginFrame(frame: number): void {
    const { backend } = this.#sources
    this.graphing = this.graphDemand.take()
    this.#counting = this.memoryDemand.take() || this.#mark !== null
    this.#sceneSeen &&= this.#counting
    if (this.graphing) this.#graph.beginFrame(frame)
    if (!this.graphing && !this.#counting) this.#unsubscribe()
    else if (this.#subscriptions.length === 0)
      this.#subscriptions = [backend.onDraw(this.#draw), backend.onSample(this.#sample)]
  }

  memory(): MemoryReport {
    return reportMemory(this.#take(), this.#mark)
  }

  /** Growth is measured from now on, or no longer. */
  setMark(on: boolean): void {
    this.#mark = on ? this.#take() : null
  }

  /** Forgets what was on the GPU, and takes its listeners off the game's objects. */
  release(): void {
    this.#unsubscribe()
    this.#census.clear()
    this.graphing = false
    this.#counting = false
    this.#sceneSeen = false
  }

  #take(): Census {
    const scene = this.#sources.scene()
    this.memoryDemand.want()
    if (scene && !this.#sceneSeen) this.#census.seeScene(scene)
    this.#sceneSeen = scene !== undefined
    return this.#census.take()
  }

  readonly #draw = ({ geometry, object, target }: DrawCall): void => {
    if (this.#counting) this.#census.see(geometry, object.name)
    if (this.graphing) this.#graph.draw(this.#sources.currentPass(), target)
  }

  readonly #sample = (texture: Texture): void => {
    if (this.#counting) this.#census.see(texture)
    if (this.graphing) this.#graph.sample(texture)
  }

  #unsubscribe(): void {
    while (this.#subscriptions.length > 0) this.#subscriptions.pop()!()
  }
}
