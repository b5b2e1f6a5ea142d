// Temporal anti-aliasing and trails only refine or smear the picture that they are given, which can stand in for theirs.
import type { Override } from '../../scene-values.ts'
import type { UpdatedNode } from './nodes.ts'

interface TextureNode extends UpdatedNode {
  readonly passNode?: UpdatedNode
}

interface TemporalEffect {
  readonly constructor: { readonly type?: string }
  readonly beautyNode?: TextureNode
  readonly textureNode?: TextureNode
  getTextureNode(): TextureNode
}

const BYPASSED = new Set(['TRAANode', 'AfterImageNode'])

function inputOf(node: object | undefined): TextureNode | undefined {
  const effect = node as TemporalEffect | undefined
  return BYPASSED.has(effect?.constructor.type ?? '') ? (effect!.beautyNode ?? effect!.textureNode) : undefined
}

export const canBypass = (effect: object | undefined): boolean => inputOf(effect) !== undefined

/** The node that draws an effect's input, which the effect would have run. */
export function sourceOf(effect: object): UpdatedNode | undefined {
  const input = inputOf(effect)
  return input?.passNode ?? input
}

/** Has whatever reads the effects' pictures read their inputs. */
export function bypassing(effects: ReadonlySet<object>): Omit<Override, 'endValue'>[] {
  const outputs = new Map<TextureNode, TextureNode>()
  for (const effect of effects) outputs.set((effect as TemporalEffect).getTextureNode(), inputOf(effect)!)
  const firstInput = (node: TextureNode): TextureNode => (outputs.has(node) ? firstInput(outputs.get(node)!) : node)
  return [...outputs.keys()].map((output) => ({
    holder: output as never,
    key: 'value',
    value: firstInput(output).value,
  }))
}
