// The parts of three's node system that recordings use.
import type { Object3D } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { NodeRenderer } from '../renderer/internals.ts'

export interface UpdatedNode {
  readonly updateType: string
  readonly isUniformNode?: boolean
  readonly value?: unknown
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
  /** Begins one of three's frames. */
  update(deltaTime?: number): void
  updateBeforeNode(node: UpdatedNode): void
  updateAfterNode(node: UpdatedNode): void
  updateNode(node: UpdatedNode): void
}

export const nodeFrameOf = (renderer: NodeRenderer): NodeFrame => renderer._nodes.nodeFrame as unknown as NodeFrame

/** Follows which node is preparing its picture, until `stop`. */
export function watchUpdates(renderer: NodeRenderer): { node: UpdatedNode | undefined; stop(): void } {
  const updates: ReturnType<typeof watchUpdates> = {
    node: undefined,
    stop: wrapMethod(nodeFrameOf(renderer), 'updateBeforeNode', (update) => (node) => {
      const outer = updates.node
      updates.node = node
      try {
        update(node)
      } finally {
        updates.node = outer
      }
    }),
  }
  return updates
}

export function momentOf(renderer: NodeRenderer): Moment {
  const { frameId, time, deltaTime } = nodeFrameOf(renderer)
  return { frameId, time, deltaTime }
}
