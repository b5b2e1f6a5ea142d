import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

/** The browser named by WIREHUD_CHROMIUM, else one on PATH, else undefined: Playwright then uses its own. */
export function findChromium() {
  const setting = process.env.WIREHUD_CHROMIUM
  if (setting) {
    if (!existsSync(setting)) throw new Error(`WIREHUD_CHROMIUM is "${setting}", which is no file. Fix or unset it.`)
    return setting
  }
  const folders = (process.env.PATH ?? '').split(delimiter)
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
}

/** Software GL gives the same pixels on every machine, and with these two flags it has timer queries. */
export const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']

export function launchOptions(args = SOFTWARE_GL) {
  return { executablePath: findChromium(), args: [...args, '--disable-quic'] }
}
