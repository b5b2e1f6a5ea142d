import { stripVTControlCharacters } from 'node:util'
import { errorText, oneLine } from '../../../engine/base/text.ts'
import { parse } from '../../parser.ts'

/** Without the name of the Playwright call, and without the log that it adds. */
export const firstLine = (error: unknown): string =>
  stripVTControlCharacters(errorText(error))
    .split('\n')[0]
    .replace(/^(page|browserType|browser)\.\w+: (Error: )?/, '')

/** All of the failure that a line's reply ends with, on one line. A failure begins with the name of its verb. */
export function failureIn(line: string, reply: string): string {
  const verbs = parse(line).statements.map(([first]) => first.text.toLowerCase())
  const lines = reply.split('\n')
  const start = lines.findLastIndex((each) => verbs.includes(/^([^\s:]+)[^:]*: /.exec(each.toLowerCase())?.[1] ?? ''))
  return oneLine(lines.slice(start).join('\n'))
}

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
