import { clip } from '../base/text.ts'
import { inspect } from '../base/inspect.ts'

export const MAX_LOG_LENGTH = 1000

const plain = (value: unknown, room: number, depth?: number): string =>
  typeof value === 'string' ? clip(value, Math.max(room, 1)) : inspect(value, room, depth)

function specified(letter: string, value: unknown, room: number, depth?: number): string {
  if (letter === 'c') return ''
  if (letter === 's') return plain(value, room, depth)
  if (letter === 'o' || letter === 'O') return inspect(value, room, depth)
  const text = ['string', 'number', 'bigint'].includes(typeof value) ? String(value).slice(0, 400) : ''
  const number = typeof value === 'number' ? value : Number.parseFloat(text)
  return String(letter === 'f' ? number : Math.trunc(number))
}

/** The arguments of a console call as a browser prints them, with %s, %d, %i, %f, %o, %O, %c and %%. `depth` is `inspect`'s. */
export function formatLog(args: readonly unknown[], depth?: number): string {
  let next = 0
  let text = ''
  if (typeof args[0] === 'string' && args.length > 1 && args[0].includes('%')) {
    let room = MAX_LOG_LENGTH
    next = 1
    text = clip(args[0], MAX_LOG_LENGTH).replace(/%([sdifoOc%])/g, (whole, letter: string) => {
      if (letter === '%') return '%'
      const filled = next < args.length ? specified(letter, args[next++], room, depth) : whole
      room -= filled.length
      return filled
    })
  }
  for (; next < args.length && text.length < MAX_LOG_LENGTH; next++) {
    text += (next > 0 ? ' ' : '') + plain(args[next], MAX_LOG_LENGTH - text.length, depth)
  }
  return clip(text, MAX_LOG_LENGTH)
}

/** The file name at the end of a URL or path, without its query. */
export function fileOf(url: string): string {
  return clip(/^(data|blob):/.test(url) ? url.slice(0, 4) : url.replace(/[?#].*$/, '').replace(/^.*[/\\]/, ''), 80)
}

/** The file name in a stack trace at `depth`, counted from the innermost call, or '' if there is none. */
export function fileInStack(stack: unknown, depth: number): string {
  if (typeof stack !== 'string') return ''
  const calls = stack.slice(-8000).match(/^(\s+at .*|[^\s@]*@.*):\d+:\d+\)?$/gm)
  return fileOf(calls?.[depth]?.match(/([^\s(@]+):\d+:\d+\)?$/)?.[1] ?? '')
}
