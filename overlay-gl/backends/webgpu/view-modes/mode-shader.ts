// Has three build a material's own shaders without their lights, and gives the result a mode's colour. So whatever
// moves a vertex or discards a pixel still runs.
import { type Camera, type Material, type Object3D, Texture, Vector3, Vector4 } from 'three'
import { ONE_COLOR } from '../../modes/looks.ts'
import { type DebugMode, NO_VALUE } from '../../view-modes.ts'
import { encoded, opaque, type ShaderNode, type TextureNode, textureNode, uniformLike, withAlpha } from '../own-draws/nodes.ts'
import type { NodeRenderer } from '../renderer/internals.ts'

interface Stack {
  readonly nodes: ShaderNode[]
  outputNode: ShaderNode & { isOutputStructNode?: boolean }
}

export interface Builder {
  readonly object: Object3D
  readonly geometry: { hasAttribute(name: string): boolean }
  readonly context: { setupNormal(): ShaderNode }
  readonly flowNodes: { readonly fragment: readonly Stack[] }
  readonly observer: { hasNode: boolean }
  addStack(): void
  removeStack(): Stack
}

export type NodeMaterial = Material & { build(builder: Builder): void }

/** What a material's shader in a mode depends on, besides the material. */
export interface Look {
  readonly blended: boolean
  readonly minAlpha: number
}

/** What a node material is built with in any mode. */
export const UNLIT = { lights: false, lightsNode: null, fog: false, backdropNode: null, mrtNode: null }

const AXES = [new Vector4(1, 0, 0, 0), new Vector4(0, 1, 0, 0), new Vector4(0, 0, 1, 0)]

export class ModeShader {
  /** The colour of the modes that have one for a whole draw call. */
  readonly color = new Vector4()
  readonly #mode: DebugMode
  readonly #seed: TextureNode
  /** The camera's axes in the world. */
  readonly #axes = AXES.map((axis) => axis.clone())

  constructor(renderer: NodeRenderer, mode: DebugMode) {
    this.#mode = mode
    this.#seed = textureNode(renderer, new Texture())
    this.color.fromArray(ONE_COLOR[mode] ?? [0, 0, 0, 0])
  }

  lookThrough({ matrixWorld }: Camera): void {
    this.#axes.forEach((axis, i) => axis.copy(AXES[i]).applyMatrix4(matrixWorld))
  }

  /** Call when the material has been built. False if its output is no colour. */
  recolor(builder: Builder, { blended, minAlpha }: Look): boolean {
    const stack = builder.flowNodes.fragment.at(-1)!
    if (stack.outputNode.isOutputStructNode) return false
    builder.addStack()
    const own = stack.outputNode.toVec4().toVar()
    stack.outputNode = this.#colorOf(builder, own, blended).toVar()
    if (minAlpha > 0) own.w.lessThan(minAlpha).discard()
    stack.nodes.push(...builder.removeStack().nodes)
    // Otherwise three uploads the uniforms only when the material or the object has changed.
    builder.observer.hasNode = true
    return true
  }

  #colorOf({ object, geometry, context }: Builder, own: ShaderNode, blended: boolean): ShaderNode {
    const mode = this.#mode
    if (mode === 'unlit') return withAlpha(encoded(own), blended ? own.w.saturate() : 1)
    if (mode === 'normals' && ('isMesh' in object || 'isSprite' in object)) return this.#normal(context.setupNormal())
    if (mode === 'uv' && geometry.hasAttribute('uv')) return this.#checker()
    return uniformLike(this.#seed, mode === 'normals' || mode === 'uv' ? opaque(NO_VALUE) : this.color)
  }

  #normal(inView: ShaderNode): ShaderNode {
    const [x, y, z] = this.#axes.map((axis) => uniformLike(this.#seed, axis).xyz)
    const inWorld = x.mul(inView.x).add(y.mul(inView.y)).add(z.mul(inView.z))
    return withAlpha(inWorld.normalize().mul(0.5).add(0.5), 1)
  }

  #checker(): ShaderNode {
    const square = this.#seed.getDefaultUV().xy.mul(8).floor().mod(8)
    const tint = square.x.mul(new Vector3(24, 0, 0)).add(square.y.mul(new Vector3(0, 24, 0))).add(new Vector3(72, 72, 128))
    const shade = square.x.add(square.y).mod(2).mix(1, 0.5)
    return withAlpha(tint.mul(shade).div(255), 1)
  }
}
