import type { RenderTarget, Texture } from 'three'
import type { Pass, TargetInfo } from '../../../engine/profiling/frame-data.ts'
import { colorsOf } from '../../../engine/profiling/texture-sizes.ts'
import type { Resources } from '../../backends/backend.ts'
import type { KnownTarget, RenderTargets } from '../../frame/render-targets.ts'

function addOnce<T>(list: T[], item: T): void {
  if (!list.includes(item)) list.push(item)
}

/** Notes which targets each pass draws to and samples, from the draw calls and texture bindings themselves. */
export class GraphRecorder {
  readonly #targets: RenderTargets
  readonly #canvas: TargetInfo
  readonly #byTexture = new WeakMap<Texture, KnownTarget>()
  #frame = -1
  #pass: Pass | undefined
  #target: RenderTarget | null = null

  constructor(gpu: Resources, targets: RenderTargets) {
    this.#targets = targets
    this.#canvas = { name: 'canvas', describe: () => gpu.describeCanvas() }
  }

  beginFrame(frame: number): void {
    // Some targets, such as an environment map, were drawn once and are only sampled now.
    if (frame !== this.#frame + 1 || frame === 0) for (const known of this.#targets.all) this.#learnTextures(known)
    this.#frame = frame
    this.#pass = undefined
  }

  draw(pass: Pass | undefined, target: RenderTarget | null): void {
    if (pass === this.#pass && target === this.#target) return
    this.#pass = pass
    this.#target = target
    if (!pass) return
    const known = target && this.#targets.see(target, pass.name)
    addOnce(pass.writes, known ?? this.#canvas)
    if (!known) return
    this.#learnTextures(known)
    known.writer = pass
    known.writtenIn = this.#frame
  }

  sample(texture: Texture): void {
    const pass = this.#pass
    const known = this.#byTexture.get(texture)
    if (!pass || !known) return
    const writer = known.writtenIn === this.#frame ? known.writer : null
    // What a pass has drawn itself, such as a bloom's mip chain, is no input.
    if (writer === pass) return
    addOnce(pass.reads, known)
    if (writer) addOnce(pass.inputs, writer)
  }

  #learnTextures(known: KnownTarget): void {
    const { target } = known
    for (const texture of target ? [...colorsOf(target), target.depthTexture] : []) {
      if (texture) this.#byTexture.set(texture, known)
    }
  }
}
