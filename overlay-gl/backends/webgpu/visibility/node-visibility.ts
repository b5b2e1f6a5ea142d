import { sheetVisibility } from '../../probing/sheet-visibility.ts'
import type { Visibility } from '../../visibility.ts'
import { nodeReplays } from '../pick/replay.ts'
import type { Parts } from '../renderer/parts.ts'
import type { NodePlayer } from '../replay/player.ts'
import { Shaders } from './shaders.ts'

export function nodeVisibility(parts: Parts, player: NodePlayer): Visibility {
  const shaders = new Shaders(parts)
  return {
    ...sheetVisibility(nodeReplays(parts, player, shaders.note)),
    prepare: () => shaders.prepare(),
    shaderFault: (material) => shaders.fault(material),
    shading: (material) => shaders.shading(material),
  }
}
