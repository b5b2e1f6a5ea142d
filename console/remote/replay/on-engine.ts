import type { PlayResult } from '../../../engine/devtools/reports.ts'
import { readReplay } from '../../../engine/game-subject/replay-file.ts'
import { writeOut } from '../driver/write-out.ts'
import { withScene } from '../scene/scene-loader.ts'

export type EngineResult = PlayResult | { ok: true; text: string; file: string; ticks: number; events: unknown }

/** Plays a replay from the engine in Node. With `minimize`, it writes the smaller one to `out`. */
export function replayOnEngine(
  text: string,
  { scene, minimize, out: file }: { scene?: string; minimize?: string; out: string },
): Promise<EngineResult> {
  const saved = readReplay(text)
  if (scene === undefined && saved.scene === 'Scene')
    throw new Error('the replay is of a scene without a name. Give its file with --scene')
  return withScene(scene ?? saved.scene, saved, async (store): Promise<EngineResult> => {
    if (minimize === undefined) return store().playReplay(text)
    const small = store().minimizeReplay(text, minimize)
    const { ticks, events } = readReplay(small)
    await writeOut(file, small)
    return {
      ok: true,
      text: `wrote ${file}: ${events.length} of ${saved.events.length} inputs, ${ticks} of ${saved.ticks} ticks`,
      file,
      ticks,
      events,
    }
  })
}
