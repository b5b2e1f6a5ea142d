// Builds shaders out of the game's own node classes. TSL cannot be imported, so all start from the node that three's
// output pass samples its picture with, and go on by the methods that every node has.
import { type Texture, type Vector2, Vector3, Vector4 } from 'three'
import type { NodeRenderer } from '../renderer/internals.ts'

type Value = number | Vector2 | Vector3 | Vector4
type Operand = ShaderNode | Value
type Unary = 'floor' | 'normalize' | 'saturate' | 'oneMinus' | 'abs' | 'sign' | 'toVec4' | 'toVar' | 'discard'
type Binary = 'add' | 'sub' | 'mul' | 'div' | 'mod' | 'pow' | 'min' | 'max' | 'dot' | 'lessThan' | 'cross' | 'setW'

export interface ShaderNode
  extends
    Record<Unary, () => ShaderNode>,
    Record<Binary, (other: Operand) => ShaderNode>,
    Record<'x' | 'y' | 'z' | 'w' | 'xy' | 'zw' | 'xyz', ShaderNode> {
  /** This node is the share of the way from one to the other. */
  mix(from: Operand, to: Operand): ShaderNode
}

export interface TextureNode extends ShaderNode {
  value: Texture
  /** The pixel's place in its target, from 0 to 1 and from the top left. */
  readonly uvNode: ShaderNode
  /** The geometry's first `uv` attribute. */
  getDefaultUV(): ShaderNode
  sample(uv: ShaderNode): ShaderNode
}

interface NodeSource {
  readonly _nodes: { getOutputNode(texture: Texture): { colorNode: TextureNode } }
}

export const textureNode = (renderer: NodeRenderer, texture: Texture): TextureNode =>
  (renderer as unknown as NodeSource)._nodes.getOutputNode(texture).colorNode

/** It follows changes to `value`. A texture node is a kind of uniform, which gives the class. */
export function uniformLike(node: TextureNode, value: Vector4): ShaderNode {
  const Uniform = Object.getPrototypeOf(node.constructor) as new (value: Value) => ShaderNode
  // Before r181 a node gets its methods only by passing through one of another.
  return node.uvNode.x.mul(0).add(new Uniform(value))
}

const rgb = (hex: number): Vector3 => new Vector3(hex >> 16, (hex >> 8) & 255, hex & 255).divideScalar(255)

export const opaque = (hex: number): Vector4 => new Vector4(...rgb(hex).toArray(), 1)

export const withAlpha = (color: ShaderNode, alpha: Operand): ShaderNode => color.xyz.toVec4().setW(alpha)

/** Linear light to sRGB, cut off at 1. Of the two parts of the curve, the straight one is the lower only near black. */
export function encoded(color: ShaderNode): ShaderNode {
  const light = color.xyz.saturate()
  const curved = light
    .max(0.0031308)
    .pow(1 / 2.4)
    .mul(1.055)
    .sub(0.055)
  return curved.min(light.mul(12.92))
}
