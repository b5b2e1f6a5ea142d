import { readFile, stat } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import type { PlayResult } from '../../../engine/devtools/reports.ts'
import { MAX_REPLAY_LENGTH, readReplay } from '../../../engine/game-subject/replay-file.ts'
import { HAND_OVER_KEY, type HandOver, type PlayOptions, TAKE_REPLAY } from '../../replay/hand-over.ts'
import { isTape, readTape } from '../../replay/tape-file.ts'
import type { TapeResult, WindowSize } from '../../replay/tape.ts'
import type { Reply } from '../../verb.ts'
import { firstLine } from './failure.ts'
import type { FlagOptions } from './flag-url.ts'

const BLANK_PATH = '/wirehud-hand-over'
const DRAWN_FRAMES = 10

export interface ReplayOptions extends Pick<FlagOptions, 'overlays' | 'viewmode' | 'golden'> {
  /** Milliseconds for the page to get ready, and for the replay to move on. The default is 30,000. */
  timeout?: number | undefined
  /** The game's address. By default, the path that the file names. */
  url?: string | undefined
  /** Stops after this frame. */
  upTo?: number | undefined
  /** Stops after the first frame in which this expression holds. The result's `held` says whether it did. */
  until?: string | undefined
  /** False plays the input whatever comes of it, as a test has to once the game has been fixed. */
  check?: boolean | undefined
  /** True draws every frame, for trails and GPU simulations. By default only the last 10 are drawn. */
  draw?: boolean | undefined
}

/** What playing a file needs of a `PageDriver`. */
interface Driver {
  readonly page: Page
  open(url: string, options: FlagOptions & { tolerant?: boolean }): Promise<void>
  reply(line: string): Promise<Reply>
  replayed(ready: Promise<unknown>): Promise<TapeResult | null>
}

export const resize = (page: Page, { width, height }: WindowSize): Promise<void> =>
  page.setViewportSize({ width, height })

export async function readReplayFile(path: string | URL): Promise<string> {
  const { size } = await stat(path).catch((cause: unknown) =>
    Promise.reject(new Error(`${String(path)} cannot be read (${firstLine(cause)}). Check its path`)),
  )
  if (size > 2 * MAX_REPLAY_LENGTH) throw new Error(`${String(path)} is too large to be a replay`)
  const bytes = await readFile(path)
  // PowerShell's > writes UTF-16.
  return bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8')
}

/** Leaves a replay for the next page of `url`'s origin, from a blank page that the game's server never hears of. */
async function leaveHandOver(page: Page, url: string, handOver: HandOver): Promise<void> {
  const isBlank = ({ pathname }: URL): boolean => pathname === BLANK_PATH
  await page.route(isBlank, (route) => route.fulfill({ contentType: 'text/html', body: '' }))
  try {
    await page.goto(URL.canParse(url) ? new URL(BLANK_PATH, url).href : BLANK_PATH)
  } finally {
    await page.unroute(isBlank)
  }
  await page.evaluate(([key, text]) => sessionStorage.setItem(key, text), [HAND_OVER_KEY, JSON.stringify(handOver)])
}

/** The result in the reply data of the verb `replay`. Throws if the replay could not be played. */
export function resultIn(data: unknown): TapeResult | null {
  const { played = null } = (data ?? {}) as { played?: TapeResult | string | null }
  if (typeof played === 'string') throw new Error(played)
  return played
}

async function playOnEngine(driver: Driver, file: string, options: ReplayOptions): Promise<PlayResult> {
  const { url, upTo, until, check, ...flags } = options
  readReplay(file)
  if (url === undefined) throw new Error("a replay from the engine names no page. Give the game's url")
  if ((upTo ?? until ?? check) !== undefined)
    throw new Error('upTo, until and check are for a replay from ?record, and this one is from the engine')
  await driver.open(url, { golden: true, hold: true, ...flags })
  // It loads the verbs.
  await driver.reply('replay')
  await driver.page.evaluate(([key, text]) => Reflect.get(window, Symbol.for(key))(text), [TAKE_REPLAY, file])
  const { text, data } = await driver.reply('replay play')
  if (!data) throw new Error(text)
  return data as PlayResult
}

/** Plays a file's text in a fresh page. A difference is in the result. */
export async function playFile(driver: Driver, file: string, options: ReplayOptions): Promise<TapeResult | PlayResult> {
  if (!isTape(file)) return playOnEngine(driver, file, options)
  const { seed, dateMs, startMs, late, path, size } = await readTape(file)
  const { url = path, upTo, until, check, draw, golden = true, ...flags } = options
  const playing: PlayOptions = { upTo, until, checked: check, drawn: draw ? undefined : DRAWN_FRAMES }
  await resize(driver.page, size)
  // A dev server may reload the page once, after that has taken the replay.
  for (let tries = 0; tries < 2; tries++) {
    await leaveHandOver(driver.page, url, { start: { seed, dateMs, startMs, late }, file, options: playing })
    const result = await driver.replayed(driver.open(url, { ...flags, golden, hold: false, tolerant: true }))
    if (result) return result
  }
  throw new Error('the page did not play the replay. Its own wirehud may be older, or have { pageTime: false }')
}
