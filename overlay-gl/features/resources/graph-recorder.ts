import type { WebGLRenderer, WebGLRenderTarget } from 'three'
import type { Pass, TargetInfo } from '../../../engine/profiling/frame-data.ts'
import { glTexture, type KnownTarget, type RenderTargets } from '../../frame/render-targets.ts'
import { colorsOf } from '../../../engine/profiling/texture-sizes.ts'

function addOnce<T>(list: T[], item: T): void {
  if (!list.includes(item)) list.push(item)
}

/** Notes which targets each pass draws to and samples, from the draw calls and texture bindings themselves. */
export class GraphRecorder {
  readonly #renderer: WebGLRenderer
  readonly #targets: RenderTargets
  readonly #canvas: TargetInfo
  readonly #byTexture = new WeakMap<WebGLTexture, KnownTarget>()
  #frame = -1
  #pass: Pass | undefined
  #target: WebGLRenderTarget | null = null

  constructor(renderer: WebGLRenderer, targets: RenderTargets) {
    this.#renderer = renderer
    this.#targets = targets
    const { antialias, alpha } = renderer.getContext().getContextAttributes() ?? {}
    let samples = antialias ? -1 : 0
    this.#canvas = {
      name: 'canvas',
      describe() {
        const gl = renderer.getContext()
        if (samples < 0 && !renderer.getRenderTarget()) samples = gl.getParameter(gl.SAMPLES)
        const { width, height } = renderer.domElement
        return { width, height, format: alpha ? 'rgba8' : 'rgb8', samples: Math.max(samples, 0) }
      },
    }
  }

  beginFrame(frame: number): void {
    // Some targets, such as an environment map, were drawn once and are only sampled now.
    if (frame !== this.#frame + 1 || frame === 0) for (const known of this.#targets.all) this.#learnTextures(known)
    this.#frame = frame
    this.#pass = undefined
  }

  draw(pass: Pass | undefined): void {
    const target = this.#renderer.getRenderTarget() as WebGLRenderTarget | null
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

  sample(texture: WebGLTexture): void {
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
      const handle = texture && glTexture(this.#renderer, texture)
      if (handle) this.#byTexture.set(handle, known)
    }
  }
}
