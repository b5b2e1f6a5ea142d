import type { Debugging } from '../debugging.ts'
import { webGPUDrawProbe } from './draws/draw-probe.ts'
import type { Accounts } from './memory/usage.ts'
import type { Parts } from './renderer/parts.ts'
import { WebGPUViewModes } from './view-modes/view-modes.ts'
import type { NodePlayer } from './replay/player.ts'
import { nodeVisibility } from './visibility/node-visibility.ts'
import { nodeWorkload } from './workload/node-workload.ts'

export function webGPUDebugging(parts: Parts, player: NodePlayer, accounts: Accounts): Debugging {
  return {
    draws: webGPUDrawProbe(parts, player),
    viewModes: new WebGPUViewModes(parts),

    visibility: nodeVisibility(parts, player),

    workload: nodeWorkload(parts, accounts),
  }
}
