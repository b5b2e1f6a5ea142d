import type { WebGLRenderer } from 'three'
import type { Replay } from '../../probing/sheets.ts'
import { asOverlay } from '../calls/as-overlay.ts'
import { GlState } from '../pass/gl-state.ts'
import { ProbeBuffers } from './probe-buffers.ts'
import { ViewReplay } from './view-replay.ts'

export interface ProbeNeeds {
  workDone(): Promise<void>
  hasOutputPass(): boolean
  readonly pass: { painting: boolean }
}

export function webGLReplay(renderer: WebGLRenderer, needs: ProbeNeeds): Replay {
  const buffers = new ProbeBuffers(new GlState(renderer), {
    workDone: () => needs.workDone(),
    asOverlay: (work) => asOverlay(needs.pass, work),
  })
  return {
    buffers,
    play: (spot, visitor, whole) => new ViewReplay(renderer, buffers, spot, needs.hasOutputPass(), whole).play(visitor),
  }
}
