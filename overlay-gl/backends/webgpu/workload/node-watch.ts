import type { DirectionalLight, Light, Object3D, Scene } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { WorkloadEvents, WorkloadWatch } from '../../workload.ts'
import type { Drawable, Managed } from '../memory/internals.ts'
import type { Ledger } from '../memory/ledger.ts'
import type { Parts } from '../renderer/parts.ts'
import { watchUploads } from './uploads.ts'

/**
 * three uploads and compiles before it makes a draw call, and for compute calls and effects outside any render call that
 * has been reported. So the work is held back, and reported in the next draw call with the object that it was done for.
 */
export class NodeWatch implements WorkloadWatch {
  readonly #parts: Parts
  readonly #undos: (() => void)[]
  readonly #held: (() => void)[] = []
  #drawable: Drawable | null = null
  /** The object whose textures are being updated. */
  #binding: Object3D | null = null
  /** Whether a node graph was built, or a pipeline made, for the object or the compute node that is being prepared. */
  #compiled = false

  constructor(parts: Parts, ledger: Ledger, events: WorkloadEvents) {
    this.#parts = parts
    const renderer = parts.renderer as Managed
    this.#undos = [
      ...watchUploads(renderer, {
        bufferUploaded: (array, bytes, allocates) => this.#hold(() => events.bufferUploaded(array, bytes, allocates)),
        textureUploaded: (bytes) => {
          const object = this.#binding
          this.#hold(() => events.textureUploaded(bytes, object))
        },
      }),
      ...this.#watchCompiles(renderer, events),
      wrapMethod(renderer._bindings, 'updateForRender', (update) => (drawable) => {
        this.#binding = drawable.object
        try {
          update(drawable)
        } finally {
          this.#binding = null
        }
      }),
      ledger.listen((change) => events.counted(change)),
      parts.hooks.tap((draw) => {
        if (parts.ownWork === 0) for (const report of this.#held.splice(0)) report()
        draw()
      }),
    ]
  }

  shadowLight(): Light | null {
    if (!this.#drawable) return null
    const { scene, camera } = this.#drawable
    const { overrideMaterial } = scene as Scene
    if (!overrideMaterial || !('isShadowPassMaterial' in overrideMaterial)) return null
    let light: Light | null = null
    scene.traverse((object) => {
      if ((object as DirectionalLight).shadow?.camera === camera) light = object as Light
    })
    return light
  }

  viewport(): { width: number; height: number } {
    return this.#drawable?.context.viewportValue.clone() ?? this.#parts.renderer.domElement
  }

  stop(): void {
    for (const undo of this.#undos.splice(0).reverse()) undo()
    this.#drawable = null
    this.#held.length = 0
  }

  #hold(report: () => void): void {
    if (this.#parts.ownWork === 0) this.#held.push(report)
  }

  /** Building a graph again costs much, even if the GPU already has the pipeline. */
  #watchCompiles({ backend, _pipelines }: Managed, events: WorkloadEvents): (() => void)[] {
    const prepared = (object: Object3D | null): void => {
      if (this.#compiled) this.#hold(() => events.compiled(object))
      this.#compiled = false
    }
    return [
      ...(['createNodeBuilder', 'createRenderPipeline', 'createComputePipeline'] as const).map((method) =>
        wrapMethod(backend, method, (create) => (...args: unknown[]) => {
          this.#compiled = true
          return create(...args)
        }),
      ),
      wrapMethod(_pipelines, 'getForRender', (get) => (drawable, promises) => {
        this.#drawable = drawable
        const pipeline = get(drawable, promises)
        prepared(drawable.object)
        return pipeline
      }),
      wrapMethod(_pipelines, 'getForCompute', (get) => (...args) => {
        const pipeline = get(...args)
        prepared(null)
        return pipeline
      }),
    ]
  }
}
