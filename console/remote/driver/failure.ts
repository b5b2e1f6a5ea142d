import { stripVTControlCharacters } from 'node:util'
import { errorText } from '../../../engine/base/text.ts'

/** Without the name of the Playwright call, and without the log that it adds. */
export const firstLine = (error: unknown): string =>
  stripVTControlCharacters(errorText(error))
    .split('\n')[0]
    .replace(/^(page|browserType|browser)\.\w+: (Error: )?/, '')

/** Rejects with `explain`'s message if the work takes too long. */
export function within<T>(ms: number, work: Promise<T>, explain: () => string | Promise<string>): Promise<T> {
  let timer: NodeJS.Timeout
  const late = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, ms)
  }).then(async () => {
    throw new Error(await explain())
  })
  return Promise.race([work, late]).finally(() => clearTimeout(timer))
}
