import type { OverlayPass } from '../../paint/draw-list.ts'
import type { FramePlayer } from '../backend.ts'
import type { Debugging } from '../debugging.ts'
import type { Parts } from './renderer/parts.ts'

export function webGPUDebugging(_parts: Parts, _pass: OverlayPass, player: FramePlayer): Debugging {
  return {
    // SCAFFOLD
    draws: { player, newTargetCopy: () => ({ release() {} }) } as Debugging['draws'],

    // SCAFFOLD
    viewModes: { release() {} } as Debugging['viewModes'],

    // SCAFFOLD
    visibility: {} as Debugging['visibility'],

    // SCAFFOLD
    workload: {} as Debugging['workload'],
  }
}
