import type { Texture } from 'three'
import { givenName } from '../../../../engine/base/text.ts'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { ComputePass, Computes } from '../../gpu-state.ts'
import type { Methods } from '../../replay/recording.ts'
import type { NodeRenderer, RenderObject } from '../renderer/internals.ts'
import { nodeFrameOf, type UpdatedNode, watchUpdates } from './nodes.ts'

type BindGroups = ReturnType<RenderObject['getBindings']>

interface ComputingRenderer {
  readonly _nodes: { getForCompute(node: object): { readonly updateNodes: readonly UpdatedNode[] } }
  readonly backend: { compute(group: object, node: object, bindings: BindGroups, ...rest: unknown[]): void }
}

/** Each subscription wraps the renderer by itself, so that a game with none pays nothing. */
export class NodeComputes implements Computes {
  readonly #renderer: NodeRenderer

  constructor(renderer: NodeRenderer) {
    this.#renderer = renderer
  }

  onPass(hook: (pass: ComputePass) => void): () => void {
    const { backend } = this.#renderer as unknown as ComputingRenderer
    const updates = watchUpdates(this.#renderer)
    const unwrap = wrapMethod(backend, 'compute', (compute) => (group, node, bindings, ...rest) => {
      compute(group, node, bindings, ...rest)
      if (!updates.node?.isLightsNode) hook(this.#describe(node, bindings))
    })
    return () => {
      unwrap()
      updates.stop()
    }
  }

  onRead(hook: (arrived: Promise<unknown>) => void): () => void {
    const { backend } = this.#renderer
    // The fallback reads at once, or asks in each of the page's frames.
    const methods = backend.isWebGPUBackend ? ['getArrayBufferAsync', 'copyTextureToBuffer'] : []
    const undos = methods.map((method) =>
      wrapMethod(backend as unknown as Methods, method, (read) => (...args) => {
        const arrived = read(...args) as Promise<unknown>
        hook(arrived)
        return arrived
      }),
    )
    return () => {
      for (const undo of undos) undo()
    }
  }

  #describe(node: object, groups: BindGroups): ComputePass {
    const { deltaTime } = nodeFrameOf(this.#renderer)
    const { updateNodes } = (this.#renderer as unknown as ComputingRenderer)._nodes.getForCompute(node)
    const isDrawn = (texture?: Texture | null): boolean =>
      Boolean(texture?.renderTarget ?? texture?.isRenderTargetTexture)
    return {
      name: givenName(node),
      // three's own node for it cannot be imported, so it is known by its value.
      readsDelta: updateNodes.some(
        (each) => each.isUniformNode && each.updateType === 'render' && each.value === deltaTime,
      ),
      readsTarget: groups.some(({ bindings }) => bindings.some(({ texture }) => isDrawn(texture))),
    }
  }
}
