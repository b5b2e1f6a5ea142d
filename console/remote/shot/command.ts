import { quoteWord } from '../../parser.ts'
import type { ViewMode } from '../../view-modes.ts'
import { launchBrowser, REGION, VIEWPORT } from '../driver/browser.ts'
import { within } from '../driver/failure.ts'
import { contactSheet } from '../driver/in-page.ts'
import { PageDriver, pngIn } from '../driver/page-driver.ts'
import { writeOut } from '../driver/write-out.ts'

/** Where a PNG's header holds the picture's size, in bytes. */
const PNG_WIDTH_OFFSET = 16
const PNG_HEIGHT_OFFSET = 20

export interface ShotOptions {
  overlays?: string
  viewmode?: ViewMode
  /** Rising. With several, the result is a contact sheet. */
  step?: number[]
  out: string
  golden?: boolean
  seed?: number
  size?: { width: number; height: number }
  dpr: number
  run?: string[]
  view?: string
  /** Seconds. */
  timeout: number
}

export interface ShotResult {
  file: string
  width: number
  height: number
  steps: number[]
  replies: { line: string; text: string; data: unknown }[]
}

export async function shot(url: string, options: ShotOptions, progress: (text: string) => void): Promise<ShotResult> {
  const { overlays, viewmode, step: steps = [], out, golden, seed = golden ? 1 : undefined, run = [], view } = options
  const timeout = options.timeout * 1000
  const patient = <T>(what: string, work: Promise<T>): Promise<T> => {
    progress(what)
    return within(timeout, work, () => `${what} took over ${options.timeout} s. Raise --timeout`)
  }
  progress('starting the browser')
  const browser = await launchBrowser()
  try {
    const driver = new PageDriver(
      await browser.newPage({
        viewport: options.size ?? VIEWPORT,
        deviceScaleFactor: options.dpr,
        ...(golden && REGION),
      }),
    )
    progress(`opening ${url}`)
    await driver.open(url, { overlays, viewmode, step: steps[0], hold: golden, golden, seed, timeout })
    const replies: ShotResult['replies'] = []
    for (const line of run) {
      const { text, data } = await patient(`running ${line}`, driver.run(line))
      replies.push({ line, text, data })
    }
    const pictures: Buffer[] = []
    for (let i = 0; i < Math.max(steps.length, 1); i++) {
      if (i > 0) await patient(`stepping to ${steps[i]}`, driver.run(`step ${steps[i] - steps[i - 1]}`))
      const taken =
        view === undefined ? driver.capture() : driver.run(`capture ${quoteWord(view)}`).then(({ data }) => pngIn(data))
      pictures.push(await patient('taking the picture', taken))
    }
    driver.checkErrors()
    const labelled = pictures.map((picture, i) => ({ label: `step ${steps[i]}`, png: picture.toString('base64') }))
    const png =
      pictures.length === 1
        ? pictures[0]
        : Buffer.from(await (await browser.newPage()).evaluate(contactSheet, labelled), 'base64')
    await writeOut(out, png)
    return {
      file: out,
      width: png.readUInt32BE(PNG_WIDTH_OFFSET),
      height: png.readUInt32BE(PNG_HEIGHT_OFFSET),
      steps,
      replies,
    }
  } finally {
    await browser.close()
  }
}
