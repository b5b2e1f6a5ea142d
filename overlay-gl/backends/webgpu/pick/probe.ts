import type { PixelProbe } from '../../backend.ts'
import { sheetProbe } from '../../probing/sheet-probe.ts'
import type { Uses } from '../memory/uses.ts'
import { uniformsOf } from '../uniforms/node-uniforms.ts'
import type { Parts } from '../renderer/parts.ts'
import type { NodePlayer } from '../replay/player.ts'
import { nodeReplays } from './replay.ts'
import { fromBottom } from './sheet-draw.ts'

export function nodeProbe(parts: Parts, player: NodePlayer, builds: Uses['builds']): PixelProbe {
  const { renderer } = parts
  return {
    ...sheetProbe(nodeReplays(parts, player, () => true)),
    paneOf: (viewport) => fromBottom(viewport.clone().multiplyScalar(renderer.getPixelRatio()), renderer.domElement),
    // A node material's uniforms are in its nodes.
    uniformsOf: (material) => uniformsOf(material, builds),
  }
}
