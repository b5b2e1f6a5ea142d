import { setTimeout as delay } from 'node:timers/promises'
import { launchBrowser, VIEWPORT } from '../driver/browser.ts'
import { within } from '../driver/failure.ts'
import { PageDriver } from '../driver/page-driver.ts'
import { writeOut } from '../driver/write-out.ts'
import type { ShotOptions } from '../shot/command.ts'
import type { ProfileReport } from './report.ts'
import { sample } from './sample.ts'

export interface ProfileOptions extends Pick<ShotOptions, 'run' | 'size' | 'timeout'> {
  seconds: number
  top: number
  out?: string
}

/** Samples a running game. One that throws is sampled all the same, since it may still be slow. */
export async function profile(
  url: string,
  options: ProfileOptions,
  progress: (text: string) => void,
): Promise<ProfileReport> {
  const timeout = options.timeout * 1000
  const late = (what: string) => (): string => `${what} took over ${options.timeout} s. Raise --timeout`
  progress('starting the browser')
  const browser = await launchBrowser()
  try {
    const driver = new PageDriver(await browser.newPage({ viewport: options.size ?? VIEWPORT }))
    progress(`opening ${url}`)
    await driver.open(url, { overlays: 'none', timeout, tolerant: true })
    for (const line of options.run ?? []) await within(timeout, driver.run(line), late(`running ${line}`))
    progress(`sampling for ${options.seconds} s`)
    const ms = options.seconds * 1000
    const sampling = sample(driver.page, options.top, () => delay(ms))
    const { report, samples } = await within(ms + timeout, sampling, late('reading the samples'))
    if (options.out) await writeOut(options.out, JSON.stringify(samples))
    const [error] = driver.takeErrors()
    return error === undefined ? report : { ...report, notes: [...report.notes, `The page threw: ${error}`] }
  } finally {
    await browser.close()
  }
}
