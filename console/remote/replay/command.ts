import { existsSync } from 'node:fs'
import { readReplay } from '../../../engine/game-subject/replay-file.ts'
import { isTape, readTape } from '../../replay/tape-file.ts'
import { readReplayFile } from '../driver/replay-page.ts'
import { writeOut } from '../driver/write-out.ts'
import { type BrowserResult, pageOptionsOf, replayInBrowser } from './in-browser.ts'
import { type EngineResult, replayOnEngine } from './on-engine.ts'
import { specText } from './spec-file.ts'

export interface ReplayOptions {
  scene?: string
  url?: string
  minimize?: string
  never?: string
  draw?: boolean
  out?: string
  /** The spec to write. True names it after the replay. */
  test?: string | true
  /** Seconds. */
  timeout: number
}

export type ReplayResult = (BrowserResult | EngineResult) & { spec?: string }

const stemOf = (path: string): string => path.replace(/\.json$/i, '')

/** The command `wirehud replay`. */
export async function replay(
  path: string,
  options: ReplayOptions,
  progress: (text: string) => void,
): Promise<ReplayResult> {
  const { url, scene, minimize, never, test, out = `${stemOf(path)}.min.json` } = options
  const text = await readReplayFile(path)
  const tape = isTape(text) ? await readTape(text) : null
  if (!tape) readReplay(text)
  const played = minimize === undefined ? path : out
  const spec = test === true ? `${stemOf(played)}.spec.js` : test
  if (tape && url === undefined)
    throw new Error(`${path} is a recording of the page ${tape.path}. Give that page's address with --url`)
  if (tape && scene !== undefined) throw new Error(`--scene is for a replay from the engine, and ${path} is of a page`)
  if (!tape && never !== undefined)
    throw new Error(`--never is for a replay from ?record, and ${path} is from the engine`)
  if (spec !== undefined && url === undefined) throw new Error("--test needs the game's address. Give it with --url")
  if (spec !== undefined && existsSync(spec))
    throw new Error(`${spec} is there already. Delete it, or give --test another name`)

  const result = tape
    ? await replayInBrowser(tape, { ...options, url: url!, out }, progress)
    : await replayOnEngine(text, { ...options, out })
  // A condition that holds is what a failing test is written for.
  if (spec === undefined || (!result.ok && never === undefined)) return result
  const page = tape && pageOptionsOf(tape)
  await writeOut(spec, specText({ path: spec, replay: played, url: url!, page, never }), '--test')
  return { ...result, ok: true, spec, text: `${result.text}\nwrote ${spec}` }
}
