import type { WebGLRenderer } from 'three'
import type { FramePlayer, RendererBackend } from '../../backend.ts'
import type { DrawProbe } from '../../draw-probe.ts'
import type { FinalPass } from '../pass/final-pass.ts'
import { tapDraws } from './draw-tap.ts'
import { timeDraws } from './draw-timer.ts'
import { tracePixel } from './pixel-trace.ts'
import { WebGLTargetCopy } from './target-copy.ts'

export function webGLDrawProbe(renderer: WebGLRenderer, backend: RendererBackend, player: FramePlayer): DrawProbe {
  const pass = backend.pass as FinalPass
  const parts = { renderer, backend, pass }
  return {
    player,
    watch: (after) => tapDraws(parts, { after }),
    time: (indexOfNext) =>
      timeDraws(renderer.getContext() as WebGL2RenderingContext, () => backend.workDone(), indexOfNext),
    tracePixel: (placeOf) => tracePixel(parts, placeOf),
    newTargetCopy: () => new WebGLTargetCopy(parts),
  }
}
