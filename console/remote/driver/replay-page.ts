import { readFile, stat } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { MAX_REPLAY_LENGTH } from '../../../engine/game-subject/replay-file.ts'
import { HAND_OVER_KEY, type HandOver } from '../../replay/hand-over.ts'
import type { TapeResult } from '../../replay/tape.ts'
import { firstLine } from './failure.ts'

const BLANK_PATH = '/wirehud-hand-over'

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
export async function leaveHandOver(page: Page, url: string, handOver: HandOver): Promise<void> {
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
