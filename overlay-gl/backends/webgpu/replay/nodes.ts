// The parts of three's node system that recordings use.
import type { Object3D } from 'three'
import type { NodeRenderer } from '../renderer/internals.ts'

export interface UpdatedNode {
  readonly updateType: string
  readonly isUniformNode?: boolean
  readonly isShadowBaseNode?: boolean
  readonly isLightsNode?: boolean
  /** A pass that keeps its previous picture swaps the two with this. */
  toggleTexture?(name: string): void
}

/** What TSL's `frameId`, `time` and `deltaTime` read. three's own animation loop moves them on. */
export interface Moment {
  frameId: number
  time: number
  deltaTime: number
}

/** It runs the nodes' updates. Its maps hold the frame and the render call in which each node last ran. */
export interface NodeFrame extends Moment {
  readonly object: Object3D | null
  updateMap: WeakMap<object, unknown>
  updateBeforeMap: WeakMap<object, unknown>
  updateAfterMap: WeakMap<object, unknown>
  updateBeforeNode(node: UpdatedNode): void
  updateNode(node: UpdatedNode): void
}

export const nodeFrameOf = (renderer: NodeRenderer): NodeFrame =>
  (renderer as unknown as { _nodes: { nodeFrame: NodeFrame } })._nodes.nodeFrame

export function momentOf(renderer: NodeRenderer): Moment {
  const { frameId, time, deltaTime } = nodeFrameOf(renderer)
  return { frameId, time, deltaTime }
}
