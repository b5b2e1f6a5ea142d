import type { Object3D, RenderTarget, Texture } from 'three'
import type { DrawCall, InUse } from '../../backends/backend.ts'

class Used {
  readonly objects: Object3D[] = []
  readonly textures = new Set<Texture>()
  readonly targets = new Set<RenderTarget>()
}

/** What the last whole frame drew, sampled and drew to. It holds those objects only while frames are being watched. */
export class FrameUse {
  #open: Used | null = null
  #last: Used | null = null
  /** The parent of the last object drawn. Its other children lead to the same scene. */
  #parent: Object3D | null = null

  beginFrame(): void {
    this.#open = new Used()
    this.#parent = null
  }

  draw({ object, target }: DrawCall): void {
    const open = this.#open
    if (!open) return
    if (!object.parent || object.parent !== this.#parent) open.objects.push(object)
    this.#parent = object.parent
    if (target) open.targets.add(target)
  }

  sample(texture: Texture): void {
    this.#open?.textures.add(texture)
  }

  endFrame(): void {
    this.#last = this.#open
    this.#open = null
  }

  /** `scene` is the main one, which is known even if no frame was watched. */
  inUse(scene: Object3D | undefined, drawnTo: RenderTarget[]): InUse {
    const last = this.#last
    return {
      objects: [...(scene ? [scene] : []), ...(last?.objects ?? [])],
      textures: last?.textures ?? [],
      targets: last?.targets ?? [],
      knownTargets: drawnTo,
      complete: last !== null,
    }
  }

  forget(): void {
    this.#open = null
    this.#last = null
    this.#parent = null
  }
}
