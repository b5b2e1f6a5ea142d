import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Browser, LaunchOptions } from '@playwright/test'
import { firstLine, loadPeer } from './failure.ts'

/** The headless shell comes first: it has no windows to draw, so a page opens in a fraction of the time. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

/** Software GL gives the same pixels on every machine, and with these two flags it has timer queries. */
const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
const NO_CALLS_HOME = ['--disable-quic', '--disable-component-update']

export const VIEWPORT = { width: 1280, height: 720 }

/** The browser named by WIREHUD_CHROMIUM, else one on PATH, else undefined: Playwright then uses its own. */
export function findChromium(): string | undefined {
  const setting = process.env.WIREHUD_CHROMIUM
  if (setting) {
    if (!existsSync(setting)) throw new Error(`WIREHUD_CHROMIUM is "${setting}", which is no file. Fix or unset it.`)
    return setting
  }
  const folders = (process.env.PATH ?? '').split(delimiter)
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
}

export function launchOptions(args: readonly string[] = SOFTWARE_GL): LaunchOptions {
  return { executablePath: findChromium(), args: [...args, ...NO_CALLS_HOME] }
}

/** Playwright ends it when this process ends, also on Ctrl+C. */
export async function launchBrowser(): Promise<Browser> {
  const options = launchOptions()
  const { chromium } = await loadPeer('@playwright/test', () => import('@playwright/test'))
  if (!options.executablePath && !existsSync(chromium.executablePath()))
    throw new Error('no Chromium was found. Run "npx playwright install chromium", or set WIREHUD_CHROMIUM to its path')
  try {
    return await chromium.launch({ ...options, timeout: 30_000 })
  } catch (cause) {
    throw new Error(`Chromium did not start (${firstLine(cause)}). Set WIREHUD_CHROMIUM to one that does`, { cause })
  }
}
