import type { Object3D, Texture, WebGLRenderer } from 'three'
import { Demand } from '../../../engine/profiling/demand.ts'
import type { Pass } from '../../../engine/profiling/frame-data.ts'
import { type Census, type MemoryReport, reportMemory } from '../../../engine/profiling/memory-ledger.ts'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import { GraphRecorder } from './graph-recorder.ts'
import { MemoryCensus } from './memory-census.ts'
import type { RenderTargets } from '../../frame/render-targets.ts'

export interface ResourceSources {
  currentPass(): Pass | undefined
  scene(): Object3D | undefined
}

/** Follows each draw call for the frame graph and the memory census. Its hooks are in only while one is wanted. */
export class ResourceWatcher {
  readonly targets: RenderTargets
  readonly graphDemand = new Demand()
  readonly memoryDemand = new Demand()
  /** Whether the frame under way, or else the last, has its graph recorded, and its resources counted. */
  graphing = false
  counting = false

  readonly #renderer: WebGLRenderer
  readonly #sources: ResourceSources
  readonly #census: MemoryCensus
  #graph: GraphRecorder | null = null
  #mark: Census | null = null
  #sceneSeen = false
  #drawing = false
  #hooks: (() => void)[] = []

  constructor(renderer: WebGLRenderer, targets: RenderTargets, sources: ResourceSources) {
    this.targets = targets
    this.#renderer = renderer
    this.#sources = sources
    this.#census = new MemoryCensus(renderer, this.targets)
  }

  beginFrame(frame: number): void {
    this.graphing = this.graphDemand.take()
    this.counting = this.memoryDemand.take() || this.#mark !== null
    this.#sceneSeen &&= this.counting
    if (this.graphing) (this.#graph ??= new GraphRecorder(this.#renderer, this.targets)).beginFrame(frame)
    if (!this.graphing && !this.counting) this.#unhook()
    else if (this.#hooks.length === 0) this.#hook()
  }

  memory(): MemoryReport {
    return reportMemory(this.#take(), this.#mark)
  }

  /** Growth is measured from now on, or no longer. */
  setMark(on: boolean): void {
    this.#mark = on ? this.#take() : null
  }

  /** For a lost context, after which three has new parts and nothing is on the GPU. */
  release(): void {
    this.#unhook()
    this.#census.clear()
    this.graphing = this.counting = this.#sceneSeen = false
  }

  #take(): Census {
    const scene = this.#sources.scene()
    this.memoryDemand.want()
    if (scene && !this.#sceneSeen) this.#census.seeScene(scene)
    this.#sceneSeen = scene !== undefined
    return this.#census.take()
  }

  #hook(): void {
    const renderer = this.#renderer
    this.#hooks = [
      wrapMethod(renderer, 'renderBufferDirect', (draw) => (camera, scene, geometry, material, object, group) => {
        if (this.counting) this.#census.see(geometry, object.name)
        if (this.graphing) this.#graph?.draw(this.#sources.currentPass())
        this.#drawing = true
        try {
          draw(camera, scene, geometry, material, object, group)
        } finally {
          this.#drawing = false
        }
      }),
      // three gives a slot when it binds a texture for a sampler, and none when it only sets one up.
      wrapMethod(renderer.state, 'bindTexture', (bind) => (type, texture, slot?: number) => {
        if (this.#drawing && this.graphing && slot !== undefined) this.#graph?.sample(texture)
        ;(bind as (...args: unknown[]) => void)(type, texture, slot)
      }),
      // Every texture passes here on its way to a sampler, whichever material, uniform or skeleton holds it.
      wrapMethod(renderer.properties, 'get', (get) => (object) => {
        if (this.#drawing && this.counting && (object as Texture)?.isTexture) this.#census.see(object as Texture)
        return get(object)
      }),
    ]
  }

  #unhook(): void {
    while (this.#hooks.length > 0) this.#hooks.pop()!()
  }
}
