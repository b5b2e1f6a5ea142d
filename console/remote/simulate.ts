import { readFile, stat, writeFile } from 'node:fs/promises'
import type { DevtoolsState, Dump } from '../../engine/index.ts'
import type { PlayResult } from '../../engine/devtools/reports.ts'
import { MAX_REPLAY_LENGTH, readReplay } from '../../engine/game-subject/replay-file.ts'
import { firstLine } from './driver/failure.ts'
import { withScene } from './scene-loader.ts'

export interface SimulateOptions {
  scene: string
  seconds?: number
  until?: string
  keys?: string
  seed?: number
  record?: string
}

export interface SimulateResult extends Dump {
  /** Whether the condition, if there is one, came to hold, and no system threw. */
  ok: boolean
  held?: boolean
  modal?: string
  errors: string[]
}

const errorsIn = ({ log }: DevtoolsState): string[] => [
  ...new Set(log.filter(({ level }) => level === 'error').map(({ text }) => text)),
]

export function simulate({ scene, seconds, until, keys = '', seed, record }: SimulateOptions): Promise<SimulateResult> {
  return withScene(scene, { seed }, async (store) => {
    store().holdKeys(...keys.split(/[\s,]+/).filter(Boolean))
    // With both, the seconds are the limit.
    const steps = seconds === undefined ? undefined : Math.round(seconds / (store().evaluate('dt') as number))
    const { held, modal }: { held?: boolean; modal?: string } =
      until === undefined ? store().step(seconds!) : await store().stepUntil({ until, steps })
    const errors = errorsIn(store())
    if (record) await writeFile(record, store().saveReplay())
    return { ok: held !== false && errors.length === 0, held, modal, errors, ...store().dump() }
  })
}

export interface ReplayOptions {
  scene?: string
  minimize?: string
  out?: string
}

export type ReplayResult = PlayResult | { ok: true; text: string; file: string; ticks: number; events: unknown }

export async function replay(path: string, { scene, minimize, out }: ReplayOptions): Promise<ReplayResult> {
  const { size } = await stat(path).catch((cause: unknown) =>
    Promise.reject(new Error(`${path} cannot be read (${firstLine(cause)}). Check its path`)),
  )
  if (size > 2 * MAX_REPLAY_LENGTH) throw new Error(`${path} is too large to be a replay`)
  const bytes = await readFile(path)
  // PowerShell's > writes UTF-16.
  const text = bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8')
  const saved = readReplay(text)
  if (scene === undefined && saved.scene === 'Scene')
    throw new Error('the replay is of a scene without a name. Give its file with --scene')
  return withScene(scene ?? saved.scene, saved, async (store): Promise<ReplayResult> => {
    if (minimize === undefined) return store().playReplay(text)
    const small = store().minimizeReplay(text, minimize)
    const file = out ?? `${path.replace(/\.json$/i, '')}.min.json`
    const { ticks, events } = readReplay(small)
    await writeFile(file, small)
    return {
      ok: true,
      text: `wrote ${file}: ${events.length} of ${saved.events.length} inputs, ${ticks} of ${saved.ticks} ticks`,
      file,
      ticks,
      events,
    }
  })
}
