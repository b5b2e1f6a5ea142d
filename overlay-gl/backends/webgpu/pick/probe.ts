import type { PixelProbe } from '../../backend.ts'
import { sheetProbe } from '../../probing/sheet-probe.ts'
import type { Managed } from '../memory/internals.ts'
import type { NodeResources } from '../memory/resources.ts'
import { flipBox } from '../renderer/boxes.ts'
import type { Parts } from '../renderer/parts.ts'
import type { NodePlayer } from '../replay/player.ts'
import { uniformsOf } from '../uniforms/node-uniforms.ts'
import { TextureEdits } from '../uniforms/texture-edits.ts'
import { nodeReplays } from './replay.ts'

export function nodeProbe(parts: Parts, player: NodePlayer, resources: NodeResources): PixelProbe {
  const { renderer } = parts
  const textureEdits = new TextureEdits(renderer as Managed, resources)
  return {
    ...sheetProbe(nodeReplays(parts, player, () => true)),
    paneOf: (viewport) => flipBox(viewport.clone().multiplyScalar(renderer.getPixelRatio()), renderer.domElement),
    uniformsOf: (material) => uniformsOf(material, resources.uses.builds),
    textureEdited: (texture, setting) => textureEdits.apply(texture, setting),
  }
}
