// Has three build a material's own shaders without their lights, and gives the result a mode's colour. So whatever
// moves a vertex or discards a pixel still runs.
import {
  type ArrayCamera,
  type Camera,
  type Material,
  type Object3D,
  Quaternion,
  Texture,
  Vector2,
  Vector3,
  Vector4,
} from 'three'
import { ONE_COLOR } from '../../modes/looks.ts'
import { type DebugMode, NO_VALUE } from '../../view-modes.ts'
import {
  encoded,
  opaque,
  type ShaderNode,
  type TextureNode,
  textureNode,
  uniformLike,
  withAlpha,
} from '../own-draws/nodes.ts'
import type { NodeRenderer } from '../renderer/internals.ts'

interface Stack {
  readonly nodes: ShaderNode[]
  outputNode: ShaderNode
}

export interface Builder {
  readonly object: Object3D
  readonly camera: Camera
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

const turn = new Quaternion()
const unused = new Vector3()

const eyesOf = (camera: Camera): Camera[] => {
  const { cameras } = camera as Partial<ArrayCamera>
  return cameras?.length ? cameras : [camera]
}

/** False for a material that writes several outputs of its own. */
export function givesColor(material: Material): boolean {
  const { fragmentNode, outputNode } = material as unknown as Record<
    string,
    { isOutputStructNode?: boolean } | undefined
  >
  return !(fragmentNode ?? outputNode)?.isOutputStructNode
}

export class ModeShader {
  /** The colour of the modes that have one for a whole draw call. */
  readonly color = new Vector4()
  readonly #mode: DebugMode
  readonly #seed: TextureNode
  /** For each camera of an ArrayCamera, or the only one: its quaternion, and its share of the target from the top left. */
  readonly #eyes: { readonly turn: Vector4; readonly box: Vector4 }[] = []

  constructor(renderer: NodeRenderer, mode: DebugMode) {
    this.#mode = mode
    this.#seed = textureNode(renderer, new Texture())
    this.color.fromArray(ONE_COLOR[mode] ?? [0, 0, 0, 0])
  }

  /** `width` and `height` are the target's, in the units of an ArrayCamera's viewports. */
  lookThrough(camera: Camera, width: number, height: number): void {
    eyesOf(camera).forEach(({ matrixWorld, viewport }, i) => {
      this.#eyes[i] ??= { turn: new Vector4(), box: new Vector4(0, 0, 1, 1) }
      matrixWorld.decompose(unused, turn, unused)
      this.#eyes[i].turn.set(turn.x, turn.y, turn.z, turn.w)
      if (viewport) this.#eyes[i].box.copy(viewport).divide(new Vector4(width, height, width, height))
    })
  }

  /** Call when the material has been built. */
  recolor(builder: Builder, { blended, minAlpha }: Look): void {
    const stack = builder.flowNodes.fragment.at(-1)!
    builder.addStack()
    const own = stack.outputNode.toVec4().toVar()
    stack.outputNode = this.#colorOf(builder, own, blended).toVar()
    // This also keeps a `fragmentNode` in the shader, with all that it discards.
    own.w.lessThan(minAlpha).discard()
    stack.nodes.push(...builder.removeStack().nodes)
    // Otherwise three uploads the uniforms only when the material or the object has changed.
    builder.observer.hasNode = true
  }

  #colorOf({ object, camera, geometry, context }: Builder, own: ShaderNode, blended: boolean): ShaderNode {
    const mode = this.#mode
    if (mode === 'unlit') return withAlpha(encoded(own), blended ? own.w.saturate() : 1)
    if (mode === 'normals' && ('isMesh' in object || 'isSprite' in object))
      return this.#normal(context.setupNormal(), camera)
    if (mode === 'uv' && geometry.hasAttribute('uv')) return this.#checker()
    return uniformLike(this.#seed, mode === 'normals' || mode === 'uv' ? opaque(NO_VALUE) : this.color)
  }

  #normal(normal: ShaderNode, camera: Camera): ShaderNode {
    const [first, ...others] = this.#eyes.slice(0, eyesOf(camera).length)
    let quaternion = uniformLike(this.#seed, first.turn)
    for (const eye of others) {
      const box = uniformLike(this.#seed, eye.box)
      const outside = this.#seed.uvNode.sub(box.xy).div(box.zw).floor().abs().dot(new Vector2(1, 1)).sign()
      quaternion = outside.mix(uniformLike(this.#seed, eye.turn), quaternion)
    }
    const inView = normal.xyz.toVar()
    const { xyz: axis, w } = quaternion.toVar()
    const inWorld = inView.add(axis.cross(axis.cross(inView).add(inView.mul(w))).mul(2))
    return withAlpha(inWorld.normalize().mul(0.5).add(0.5), 1)
  }

  #checker(): ShaderNode {
    const square = this.#seed.getDefaultUV().xy.mul(8).floor().mod(8)
    const tint = square.x
      .mul(new Vector3(24, 0, 0))
      .add(square.y.mul(new Vector3(0, 24, 0)))
      .add(new Vector3(72, 72, 128))
    const shade = square.x.add(square.y).mod(2).mix(1, 0.5)
    return withAlpha(tint.mul(shade).div(255), 1)
  }
}
