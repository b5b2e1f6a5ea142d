import type { Camera, Light, Material, Matrix4, Mesh, RenderTarget, Texture } from 'three'
import type { DrawCall } from '../../../backends/backend.ts'
import { instanceCountOf } from '../../../backends/instance-count.ts'
import type { WorkloadWatch } from '../../../backends/workload.ts'

/** The draw calls that were made through one camera, at one pose, to one target. */
export interface DrawnView {
  readonly camera: Camera
  readonly target: RenderTarget | null
  readonly viewMatrix: Matrix4
  readonly projection: Matrix4
  readonly width: number
  readonly height: number
  /** Set for a view of a shadow map. */
  readonly light: Light | null
  /** One of each for each draw call. */
  readonly objects: Mesh[]
  readonly materials: Material[]
}

/** The draw calls of one frame. */
export class FrameDraws {
  readonly views: DrawnView[] = []
  /** What the materials sampled, outside shadow maps. */
  readonly sampled = new Map<Material, Set<Texture>>()
  readonly #watch: WorkloadWatch
  #view: DrawnView | undefined
  #material: Material | undefined

  constructor(watch: WorkloadWatch) {
    this.#watch = watch
  }

  draw(call: DrawCall): void {
    const { object, geometry, material } = call
    if (!this.#view || !isOf(this.#view, call))
      this.#view = this.views.findLast((view) => isOf(view, call)) ?? this.#addView(call)
    this.#material = material
    // three makes no call for no instances.
    if (instanceCountOf(object, geometry)?.count === 0) return
    this.#view.objects.push(object as Mesh)
    this.#view.materials.push(material)
  }

  sample(texture: Texture): void {
    const material = this.#material
    if (!material || this.#view?.light) return
    this.sampled.set(material, (this.sampled.get(material) ?? new Set<Texture>()).add(texture))
  }

  #addView({ camera, target }: DrawCall): DrawnView {
    const light = this.#watch.shadowLight()
    const { width, height } = this.#watch.viewport()
    const viewMatrix = camera.matrixWorldInverse.clone()
    const projection = camera.projectionMatrix.clone()
    const view = { camera, target, viewMatrix, projection, width, height, light, objects: [], materials: [] }
    this.views.push(view)
    return view
  }
}

/** A matrix with NaN in it must still equal its copy. */
function isOf(view: DrawnView, { camera, target }: DrawCall): boolean {
  if (view.camera !== camera || view.target !== target) return false
  const now = camera.matrixWorldInverse.elements
  for (let i = 0; i < 16; i++) if (!Object.is(view.viewMatrix.elements[i], now[i])) return false
  return true
}
