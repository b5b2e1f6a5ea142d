import { DepthTexture, type Material, type RenderTarget, type Texture, Vector2, Vector4 } from 'three'
import { encoded, type ShaderNode, textureNode, uniformLike, withAlpha } from '../own-draws/nodes.ts'
import { ScreenPass } from '../own-draws/screen-pass.ts'
import { createReadback } from '../readback/create-readback.ts'
import type { Copy, Readback } from '../readback/readback.ts'
import type { RenderContext } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import { takeDepth } from './take-depth.ts'

export type Moment = 'before' | 'after'

/** What is copied of a pass. */
export interface Shape {
  readonly width: number
  readonly height: number
  /** Set if the pass is shown by its depth, as a shadow map is. */
  readonly depth: Texture | null
}

const OUTLINE = new Vector4(1, 0.48, 0.85, 1)
const BLACK = new Vector4(0, 0, 0, 1)
const AROUND = [new Vector2(1, 0), new Vector2(-1, 0), new Vector2(0, 1), new Vector2(0, -1)]

/** Two copies of a pass's target, and the shader that shows one of them on the canvas. */
export class Snapshots {
  readonly #parts: Parts
  readonly #shape: Shape
  readonly #pass: ScreenPass
  readonly #readback: Readback
  readonly #targets: Record<Moment, RenderTarget>
  readonly #copies: Partial<Record<Moment, Copy>> = {}
  readonly #material: Material
  /** The scale and the offset from a place on the canvas to one on the copies. */
  readonly #map = new Vector4()
  /** The outline's width on the copies in `xy`. */
  readonly #reach = new Vector4()
  /** As 0 or 1: whether `after` is shown, whether it is linear, and whether it is opaque. */
  readonly #flags = new Vector4()

  constructor(parts: Parts, shape: Shape) {
    this.#parts = parts
    this.#shape = shape
    this.#pass = new ScreenPass(parts)
    this.#readback = createReadback(parts)
    this.#targets = { before: this.#newTarget(), after: this.#newTarget() }
    this.#material = this.#pass.newMaterial(this.#shader())
  }

  fits({ width, height, depth }: Shape): boolean {
    const own = this.#shape
    return (
      own.width === width &&
      own.height === height &&
      own.depth?.type === depth?.type &&
      own.depth?.format === depth?.format
    )
  }

  /** False if the pass cannot be read. */
  take(moment: Moment, context: RenderContext): boolean {
    const { renderer } = this.#parts
    const { width, height, depth } = this.#shape
    const target = this.#targets[moment]
    if (depth) return takeDepth(renderer, context, target.depthTexture!)
    this.#copies[moment] ??= this.#readback.createCopy(width, height, target.texture)
    return this.#copies[moment].take(context, { x: 0, y: 0, width, height })
  }

  /** The outline goes around the pixels in which the two differ. */
  show(moment: Moment, outline: boolean, linear: boolean, opaque: boolean): void {
    const { renderer } = this.#parts
    const { width, height, depth } = this.#shape
    const canvas = renderer.domElement
    const scale = Math.min(canvas.width / width, canvas.height / height)
    const across = canvas.width / (width * scale)
    // A copy's first row is its bottom one, and on WebGPU three takes that for the top.
    const down = (canvas.height / (height * scale)) * (renderer.backend.isWebGPUBackend && !depth ? -1 : 1)
    const reach = outline ? Math.round(2 * renderer.getPixelRatio()) / scale : 0
    this.#map.set(across, down, (1 - across) / 2, (1 - down) / 2)
    this.#reach.set(reach / width, reach / height, 0, 0)
    this.#flags.set(Number(moment === 'after'), Number(linear && !depth), Number(opaque), 0)
    this.#pass.fill(null, this.#material)
  }

  dispose(): void {
    this.#pass.dispose()
    this.#readback.release()
    for (const each of Object.values(this.#copies)) each.free()
    for (const target of Object.values(this.#targets)) target.dispose()
  }

  #newTarget(): RenderTarget {
    const { width, height, depth } = this.#shape
    if (!depth) return this.#pass.newTarget(width, height, { depthBuffer: false })
    const depthTexture = Object.assign(new DepthTexture(width, height), { type: depth.type, format: depth.format })
    return this.#pass.newTarget(width, height, { depthTexture })
  }

  #shader(): ShaderNode {
    const { renderer } = this.#parts
    const { depth } = this.#shape
    const [before, after] = Object.values(this.#targets).map((target) =>
      textureNode(renderer, depth ? target.depthTexture! : target.texture),
    )
    const [map, reach, flags] = [this.#map, this.#reach, this.#flags].map((value) => uniformLike(before, value))
    const uv = before.uvNode.mul(map.xy).add(map.zw)
    const changedAt = (at: ShaderNode): ShaderNode =>
      after
        .sample(at)
        .sub(before.sample(at))
        .toVec4()
        .abs()
        .dot(new Vector4(1, 1, 1, 1))
        .sign()

    let held = flags.x.mix(before.sample(uv), after.sample(uv))
    if (depth) held = withAlpha((renderer.reversedDepthBuffer ? held : held.oneMinus()).toVec4(), 1)
    const color = withAlpha(flags.y.mix(held.xyz, encoded(held)), held.w.max(flags.z))
    const nearChange = AROUND.map((way) => changedAt(uv.add(reach.xy.mul(way)))).reduce((a, b) => a.max(b))
    const outlined = nearChange.mul(changedAt(uv).oneMinus()).mix(color, OUTLINE)
    return uv.sub(uv.saturate()).abs().dot(new Vector2(1, 1)).sign().mix(outlined, BLACK)
  }
}
