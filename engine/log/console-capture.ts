import { fileInStack, fileOf, formatLog } from './log-format.ts'
import { FLOOD_SOURCE, LOG_LEVELS, type LogLevel, type LogOrigin, MAX_LOG_LINES } from './log-ring.ts'
import { wrapMethod } from '../base/wrap-method.ts'
import { realNow } from '../base/real-now.ts'
import { pluginLink } from '../debugger/plugin-link.ts'
import { takeTrace } from '../debugger/take-trace.ts'

type Listener = (level: LogLevel, text: string, source: string, origin?: LogOrigin) => void

/** The stack frames above the game's call: the wrapper, and the function that `wrapMethod` installs. */
const OWN_STACK_FRAMES = 2
/** A stack trace costs as much as thirty plain lines. After a burst that fills the log, each level gets one this often. */
const MS_PER_TRACE = 4
/** Each call in a trace costs time. This reaches the game's own call of the console, also past another tool's wrapper. */
const FLOOD_TRACE_DEPTH = 5
/** All overlays share one capture, so the console is restored correctly in whatever order they are disposed. */
const listeners = new Set<Listener>()
let restore: (() => void)[] = []
let reporting = false

function isError(value: unknown): value is Error {
  try {
    return value instanceof Error
  } catch {
    // A revoked proxy is still logged.
    return false
  }
}

/** With no `source`, the line is part of a flood. */
function report(
  level: LogLevel,
  args: readonly unknown[],
  source: (() => string) | null,
  trace?: LogOrigin['trace'],
): void {
  // Reading a value can run a proxy's trap, which may log in its turn.
  if (reporting) return
  reporting = true
  try {
    const text = formatLog(args, source ? undefined : 0)
    const file = source?.() ?? FLOOD_SOURCE
    const origin = pluginLink() && { error: args.find(isError), trace }
    for (const listener of listeners) listener(level, text, file, origin)
  } catch {
    // The game's own call must go through whatever it was given.
  } finally {
    reporting = false
  }
}

function thrownFrom(error: unknown): string {
  try {
    return fileInStack((error as Error | null)?.stack, 0)
  } catch {
    return ''
  }
}

function wrapLevel(level: LogLevel): () => void {
  let paidUntilMs = -Infinity
  return wrapMethod(console, level, (original) => (...args: unknown[]) => {
    const nowMs = realNow()
    if (paidUntilMs > nowMs) report(level, args, null, takeTrace(FLOOD_TRACE_DEPTH))
    else {
      paidUntilMs = Math.max(paidUntilMs, nowMs - MAX_LOG_LINES * MS_PER_TRACE) + MS_PER_TRACE
      const { stack } = new Error()
      report(level, args, () => fileInStack(stack, OWN_STACK_FRAMES), takeTrace())
    }
    original(...args)
  })
}

function install(): (() => void)[] {
  const listening = new AbortController()
  // Node has no such events. It exits on an uncaught error.
  globalThis.addEventListener?.(
    'error',
    (event) => {
      const { error, message, filename } = event
      report('error', error ? ['Uncaught', error] : [message], () => thrownFrom(error) || fileOf(filename ?? ''), event)
    },
    listening,
  )
  globalThis.addEventListener?.(
    'unhandledrejection',
    ({ reason }) => report('error', ['Uncaught (in promise)', reason], () => thrownFrom(reason)),
    listening,
  )
  const wrapped = LOG_LEVELS.map(wrapLevel)
  return [() => listening.abort(), ...wrapped]
}

/** Passes on the page's console calls, uncaught errors and unhandled rejections. Returns the undo. */
export function captureConsole(listener: Listener): () => void {
  if (listeners.size === 0) restore = install()
  listeners.add(listener)
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) for (const undo of restore.splice(0)) undo()
  }
}
