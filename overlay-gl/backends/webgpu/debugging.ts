import type { OverlayPass } from '../../paint/draw-list.ts'
import type { FramePlayer } from '../backend.ts'
import type { Debugging } from '../debugging.ts'
import { webGPUDrawProbe } from './draws/draw-probe.ts'
import type { Parts } from './renderer/parts.ts'
import { WebGPUViewModes } from './view-modes/view-modes.ts'

export function webGPUDebugging(parts: Parts, _pass: OverlayPass, player: FramePlayer): Debugging {
  return {
    draws: webGPUDrawProbe(parts, player),
    viewModes: new WebGPUViewModes(parts),

    // SCAFFOLD
    visibility: {} as Debugging['visibility'],

    // SCAFFOLD
    workload: {} as Debugging['workload'],
  }
}
