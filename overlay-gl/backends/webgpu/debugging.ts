import type { OverlayPass } from '../../paint/draw-list.ts'
import type { Debugging } from '../debugging.ts'
import { webGPUDrawProbe } from './draws/draw-probe.ts'
import type { Parts } from './renderer/parts.ts'
import { WebGPUViewModes } from './view-modes/view-modes.ts'
import type { NodePlayer } from './replay/player.ts'
import { nodeVisibility } from './visibility/node-visibility.ts'

export function webGPUDebugging(parts: Parts, _pass: OverlayPass, player: NodePlayer): Debugging {
  return {
    draws: webGPUDrawProbe(parts, player),
    viewModes: new WebGPUViewModes(parts),

    visibility: nodeVisibility(parts, player),

    // SCAFFOLD
    workload: {} as Debugging['workload'],
  }
}
