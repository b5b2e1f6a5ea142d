// What a call of `WebGPURenderer` depends on, beside the scene.
import { SceneValues } from '../../scene-values.ts'
import type { NodeRenderer, RenderObject } from '../renderer/internals.ts'

interface ValueNode {
  readonly updateType: string
  value: unknown
}

interface NodeBinding {
  readonly textureNode?: ValueNode
  readonly uniforms?: readonly { readonly nodeUniform: { readonly node: ValueNode } }[]
}

/** The private properties that a setter fills. The others are three's caches. */
const SET_BY_GAME = new Set(['_mrt', '_outputRenderTarget', '_renderObjectFunction', '_clearDepth', '_clearStencil'])

export function stateOf(renderer: NodeRenderer): SceneValues {
  const values = new SceneValues()
  for (const [key, value] of Object.entries(renderer))
    if (SET_BY_GAME.has(key) || (!key.startsWith('_') && typeof value !== 'function')) values.add(renderer, key)
  values.addAll(renderer.shadowMap)
  return values
}

/** The uniforms and textures of a draw call, but for those that three fills in itself. */
export function addUniforms(values: SceneValues, renderObject: RenderObject): void {
  for (const { bindings } of renderObject.getBindings()) {
    for (const { textureNode, uniforms = [] } of bindings as readonly NodeBinding[]) {
      if (textureNode) values.addUniform(textureNode)
      for (const { nodeUniform } of uniforms)
        if (nodeUniform.node.updateType === 'none') values.addUniform(nodeUniform.node)
    }
  }
}
