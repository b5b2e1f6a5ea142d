import type { FrameRecorder } from '../../backend.ts'
import type { OverlayPass } from '../../../paint/draw-list.ts'
import type { Parts } from '../renderer/parts.ts'

// SCAFFOLD: records nothing.
export function createRecorder(_parts: Parts, _pass: OverlayPass): FrameRecorder {
  const nothing = (): void => {}
  return {
    running: false,
    start: nothing,
    stop: nothing,
    dropEarlierCallbacks: nothing,
    take: () => ({ renderCalls: 0 }),
    ignore: (work) => work(),
    loadPlayer: async () => ({
      recordingOf: () => null,
      reach: () => 'none',
      outlastsFrame: () => false,
      play: nothing,
      readCanvas: () => new Uint32Array(),
    }),
  }
}
