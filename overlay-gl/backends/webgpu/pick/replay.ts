import type { RenderTarget } from 'three'
import type { Spot } from '../../backend.ts'
import { overridesOf, withOverrides } from '../../overrides.ts'
import type { Replay } from '../../probing/sheets.ts'
import { flipBox } from '../renderer/boxes.ts'
import type { NodeRenderer, RenderObject } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import { requireNames } from '../renderer/private-names.ts'
import type { NodePlayer } from '../replay/player.ts'
import type { NodeRecording } from '../replay/recording.ts'
import { fallbackBuffers } from './fallback-buffers.ts'
import { NativeBuffers } from './native-buffers.ts'
import { NativeTools } from './native-tools.ts'
import type { NodeBuffers } from './node-buffers.ts'
import { ViewPasses } from './view-passes.ts'

/** For a frame that was not recorded. */
function mainViewAlone(renderer: NodeRenderer, player: NodePlayer, main: Spot['main']): NodeRecording {
  let recording!: NodeRecording
  withOverrides(overridesOf(renderer, { _renderTarget: null, autoClear: true, autoClearColor: true }), () => {
    recording = player.recordingOf(main.scene, main.camera)!
  })
  const [step] = recording.steps
  // A target with several textures needs the outputs that its pass gave it.
  const target = main.target?.textures.length === 1 ? main.target : null
  const settings = {
    ...step.settings,
    setViewport: flipBox(main.viewport, renderer.domElement).divideScalar(renderer.getPixelRatio()).toArray(),
    setScissorTest: [false],
    setRenderTarget: [target, 0, 0],
  } satisfies typeof step.settings
  return { ...recording, steps: [{ ...step, settings }] }
}

/** A player leaves out the calls into a target that keeps a trail. Here those go to a sheet, where they do no harm. */
function withoutWritesTo(recording: NodeRecording, target: RenderTarget | null): NodeRecording {
  const steps = recording.steps.map((step) => ({
    ...step,
    writes: step.writes.filter(({ to }) => to && to !== target),
  }))
  return { ...recording, steps }
}

function buffersOn(parts: Parts): () => NodeBuffers {
  const api = parts.renderer.backend
  if (!api.isWebGPUBackend) return () => fallbackBuffers(parts, api)
  const tools = new NativeTools(api)
  return () => new NativeBuffers(parts, tools)
}

/** `accepts` hears of each draw call of a view, and says whether it can be made. */
export function nodeReplays(
  parts: Parts,
  player: NodePlayer,
  accepts: (renderObject: RenderObject) => boolean,
): () => Replay {
  const newBuffers = buffersOn(parts)
  return () => {
    requireNames(parts.renderer, 'a pick or why')
    const buffers = newBuffers()
    return {
      buffers,
      play(spot, visitor, whole) {
        const { main, cameras } = spot
        const frame = (spot.recording as NodeRecording | null) ?? mainViewAlone(parts.renderer, player, main)
        const recording = withoutWritesTo(frame, main.target)
        const passes = new ViewPasses({ parts, buffers, accepts }, { ...spot, recording }, visitor, whole)
        passes.during(() => player.play(recording, { cameras, offScreen: true }))
      },
    }
  }
}
