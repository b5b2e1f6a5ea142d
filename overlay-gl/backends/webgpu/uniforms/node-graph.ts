import type { Material } from 'three'
import type { ShaderNode } from '../memory/internals.ts'

export interface GraphNode extends ShaderNode {
  readonly isUniformNode?: boolean
  readonly isTextureNode?: boolean
  readonly isArrayBufferNode?: boolean
  readonly isBufferNode?: boolean
  readonly array?: unknown
  readonly referenceNode?: GraphNode | null
  readonly groupNode?: { readonly shared: boolean }
  readonly nodeType?: string | null
  readonly updateType: string
  readonly updateBeforeType: string
  /** r180 hands out proxies of its nodes. */
  getSelf?(): GraphNode
  getChildren(): Iterable<GraphNode>
}

const isNode = (value: unknown): value is GraphNode => (value as { isNode?: boolean } | null)?.isNode === true

const selfOf = (node: GraphNode): GraphNode => node.getSelf?.() ?? node

/** Each sample of a texture node is a node of its own, which refers to the first. */
export function baseOf(node: GraphNode): GraphNode {
  let base = node
  while (base.isTextureNode && base.referenceNode) base = base.referenceNode
  return selfOf(base)
}

/** The nodes among an object's own properties. No getter runs. */
export function nodesIn(holder: object): [string, GraphNode][] {
  return Object.entries(Object.getOwnPropertyDescriptors(holder)).flatMap(([key, { value }]) =>
    isNode(value) ? [[key, selfOf(value)] as [string, GraphNode]] : [],
  )
}

/** The nodes that a material's properties lead to, each with the first such property. The body of an `Fn` is not among them. */
export function graphOf(material: Material): Map<GraphNode, string> {
  const slots = nodesIn(material)
  const found = new Map<GraphNode, string>()
  // A node that the game keeps under a name of its own goes by that name, wherever else it is used.
  const kept = [...slots.filter(([key]) => !key.endsWith('Node')), ...nodesIn(material.userData ?? {})]
  for (const [key, node] of [...kept, ...slots]) if (!found.has(node)) found.set(node, key)
  for (const [node, slot] of found) {
    for (const child of node.getChildren()) if (!found.has(selfOf(child))) found.set(selfOf(child), slot)
  }
  return found
}
