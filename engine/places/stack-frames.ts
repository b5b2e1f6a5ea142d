// Reads the stack traces of Chromium, Firefox and Safari.

/** A call in the code that the browser runs. */
export interface RunningFrame {
  readonly name: string
  readonly url: string
  readonly line: number
  readonly column: number
}

const MAX_LINE_LENGTH = 2000
const MAX_LINES = 200
const CHROMIUM = /^\s*at (?:async )?(?:(.*) \()?([a-z-]+:\/\/\S+):(\d+):(\d+)\)?$/
/** Firefox puts the cause of an async call before a star. */
const OTHERS = /^(?:(?:[\w ]+\*)?(.*?)@)?([a-z-]+:\/\/\S+):(\d+):(\d+)$/

/** Chromium's trace starts with the message, which may quote the trace of another error. */
function withoutMessage(stack: string, message: string): string {
  const start = message ? stack.indexOf(`: ${message}`) : -1
  return start < 0 || stack.lastIndexOf('\n', start) >= 0 ? stack : stack.slice(start + 2 + message.length)
}

/** The innermost first, without those that have no address, such as native functions and `eval`. */
export function parseStack(stack: string, message = ''): RunningFrame[] {
  const lines = withoutMessage(stack, message)
    .split('\n', MAX_LINES)
    .filter((line) => line.length <= MAX_LINE_LENGTH)
  const format = lines.some((line) => /^\s*at /.test(line)) ? CHROMIUM : OTHERS
  return lines.flatMap((text) => {
    const [, name = '', url, line, column] = format.exec(text) ?? []
    return url ? [{ name, url, line: Number(line), column: Number(column) }] : []
  })
}

/** The frames of an Error, or the one place of an `error` event. Never throws. */
export function framesOf(trace: unknown): RunningFrame[] {
  try {
    const { stack, message, filename, lineno, colno } = trace as Error & ErrorEvent
    if (typeof stack === 'string') return parseStack(stack, typeof message === 'string' ? message : '')
    return filename && lineno > 0 ? [{ name: '', url: filename, line: lineno, column: colno }] : []
  } catch {
    return []
  }
}

/** Packages, files outside the project's root, Vite's own modules, and the packages that Vite has bundled. */
const LIBRARY = /\/(node_modules|@fs|@id|@vite|@wirehud|@react-refresh)(\/|\?|$)|[?&]v=/

/**
 * The address alone decides this. The server gives no place for a library, nor for a file that has changed, and in the
 * second case the next frame would be a wrong link.
 */
export const isGameCode = (url: string, origin: string): boolean => url.startsWith(`${origin}/`) && !LIBRARY.test(url)
