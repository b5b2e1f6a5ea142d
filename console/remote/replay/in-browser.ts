import type { Browser } from '@playwright/test'
import { plural } from '../../../engine/base/text.ts'
import { minimizeTape } from '../../replay/minimize.ts'
import { readTape, writeTape } from '../../replay/tape-file.ts'
import type { Tape, TapeResult } from '../../replay/tape.ts'
import { launchBrowser, REGION } from '../driver/browser.ts'
import { PageDriver } from '../driver/page-driver.ts'
import { playFile, type ReplayOptions } from '../driver/replay-page.ts'
import { writeOut } from '../driver/write-out.ts'

const PROGRESS_MS = 500

export interface BrowserOptions {
  url: string
  minimize?: string
  never?: string
  draw?: boolean
  out: string
  /** Seconds. */
  timeout: number
}

/** `errors` are the page's uncaught ones. */
export type BrowserResult = TapeResult & { errors: string[]; file?: string }

/** What a fresh page has to be given, to be like the one that was recorded. */
export function pageOptionsOf({ size: { width, height, pixelRatio }, setting }: Tape) {
  return {
    viewport: { width, height },
    deviceScaleFactor: pixelRatio,
    locale: setting.language ?? REGION.locale,
    timezoneId: setting.timeZone ?? REGION.timezoneId,
  }
}

const inputsIn = ({ events }: Tape): number => events.filter(({ kind }) => kind === 'input').length

/** Plays replays of one game, each in a fresh page. */
class Player {
  readonly #browser: Browser
  readonly #options: BrowserOptions
  readonly #progress: (text: string) => void

  constructor(browser: Browser, options: BrowserOptions, progress: (text: string) => void) {
    this.#browser = browser
    this.#options = options
    this.#progress = progress
  }

  /** `again` is what the page recorded of itself, if a condition came to hold. */
  async play(tape: Tape, options: ReplayOptions): Promise<{ result: BrowserResult; again: Tape | null }> {
    const { url, draw, timeout } = this.#options
    const driver = new PageDriver(await this.#browser.newPage(pageOptionsOf(tape)))
    const showProgress = async (): Promise<void> => {
      const text = await driver.replayProgress()
      if (text && options.check !== false) this.#progress(text)
    }
    const timer = setInterval(() => void showProgress(), PROGRESS_MS)
    try {
      const given = { url, draw, timeout: timeout * 1000, overlays: 'none', golden: false, ...options }
      const played = (await playFile(driver, await writeTape(tape), given)) as TapeResult
      const saved = played.held ? ((await driver.run('replay save')).data as { replay: string }) : null
      return { result: { ...played, errors: driver.takeErrors() }, again: saved && (await readTape(saved.replay)) }
    } finally {
      clearInterval(timer)
      await driver.page.close()
    }
  }

  async minimize(tape: Tape, until: string): Promise<BrowserResult> {
    const { out } = this.#options
    const holds = async (candidate: Tape): Promise<Tape | null> =>
      (await this.play(candidate, { until, check: false })).again
    const { tape: small, complete } = await minimizeTape(tape, holds, this.#progress)
    const { result } = await this.play(small, { until })
    await writeOut(out, await writeTape(small))
    const lines = [
      `wrote ${out}: ${inputsIn(small)} of ${plural(inputsIn(tape), 'input')}, ${small.frames.length} of ${plural(tape.frames.length, 'frame')}`,
      ...(complete ? [] : ['It ran out of tries. Minimize the new file to go on']),
      ...(result.ok ? [] : [`The new file does not replay exactly: ${result.text}`]),
    ]
    return { ...result, file: out, text: lines.join('\n') }
  }
}

function judged(result: BrowserResult, never: string | undefined): BrowserResult {
  const thrown = result.errors.map((error) => `the page threw: ${error}`).slice(0, 3)
  if (never === undefined) return { ...result, text: [result.text, ...thrown].join('\n') }
  const verdict = result.held ? `${never} holds in frame ${result.frame}` : `${result.text}, and ${never} never held`
  return { ...result, ok: !result.held, text: [verdict, ...thrown].join('\n') }
}

/** Plays a replay from `?record` in a headless browser. */
export async function replayInBrowser(
  tape: Tape,
  options: BrowserOptions,
  progress: (text: string) => void,
): Promise<BrowserResult> {
  const { minimize, never } = options
  const browser = await launchBrowser()
  try {
    const player = new Player(browser, options, progress)
    if (minimize !== undefined) return await player.minimize(tape, minimize)
    const { result } = await player.play(tape, { until: never, check: never === undefined })
    return judged(result, never)
  } finally {
    await browser.close()
  }
}
