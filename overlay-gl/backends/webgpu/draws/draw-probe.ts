import type { FramePlayer } from '../../backend.ts'
import type { DrawProbe } from '../../draw-probe.ts'
import { timeDraws } from '../../webgl/draws/draw-timer.ts'
import type { Parts } from '../renderer/parts.ts'
import { missingNames } from '../renderer/private-names.ts'
import { workDone } from '../renderer/work-done.ts'
import { DrawTaps } from './draw-taps.ts'
import { timeInPasses } from './draw-timer.ts'
import { tracePixel } from './pixel-trace.ts'
import { WebGPUTargetCopy } from './target-copy.ts'

export function webGPUDrawProbe(parts: Parts, player: FramePlayer): DrawProbe {
  const { renderer } = parts
  const { backend } = renderer
  const taps = new DrawTaps(parts)
  return {
    player,
    problem: missingNames(renderer, 'the draw list'),
    watch: (made) =>
      taps.add({
        around(draw, make) {
          make()
          made(draw)
        },
      }),
    time: (indexOfNext) =>
      backend.isWebGPUBackend
        ? timeInPasses(parts, backend, taps, indexOfNext)
        : timeDraws(backend.gl, () => workDone(renderer), indexOfNext),
    tracePixel: (placeOf) => tracePixel(parts, taps, placeOf),
    newTargetCopy: () => new WebGPUTargetCopy(parts, taps),
  }
}
