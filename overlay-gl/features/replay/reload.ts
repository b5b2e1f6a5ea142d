import { HAND_OVER_KEY, type PlayOptions } from '../../../console/replay/hand-over.ts'
import type { TapeStart } from '../../../console/replay/tape.ts'
import { errorText } from '../../../engine/base/text.ts'
import { real } from '../../../engine/time/real-time.ts'

/** Long enough for the verb's reply to reach whoever asked. */
const REPLY_MS = 100

/** Loads `href` again, as a fresh page that plays the file. It throws, and changes nothing, if the file cannot be handed over. */
export function reloadToPlay(
  href: string,
  { seed, dateMs, startMs, late }: TapeStart,
  file: string,
  options: PlayOptions,
  replied: () => Promise<void>,
): void {
  try {
    sessionStorage.setItem(HAND_OVER_KEY, JSON.stringify({ start: { seed, dateMs, startMs, late }, file, options }))
  } catch (cause) {
    throw new Error(
      `the replay cannot be kept over the reload (${errorText(cause)}). Allow this site's storage, or play the file with: wirehud replay <file> --url <url>`,
      { cause },
    )
  }
  const reload = (): void => {
    history.replaceState(null, '', href)
    location.reload()
  }
  real.setTimeout(() => void replied().then(() => real.setTimeout(reload, REPLY_MS)), 0)
}
