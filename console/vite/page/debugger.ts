// Runs in the page under `debug: true`, before the game's first line, so that stored breakpoints catch its start.
import { Storage } from '../../../engine/base/storage.ts'
import type { LineDebugger } from '../../../engine/debugger/line-debugger.ts'
import { recorder } from '../../../engine/debugger/probes/index.ts'
import { DebugSession } from '../../../engine/debugger/session/index.ts'
import { realDelay } from '../../../engine/time/real-time.ts'
import { readFlags } from '../../flags.ts'

export function createDebugger({ storage = true }: { storage?: boolean | string }): LineDebugger {
  const open = storage === false || readFlags(location.href).golden ? null : () => localStorage
  const warn = (text: string): void => {
    if (text) console.warn(`wirehud: ${text}`)
  }
  const prefix = typeof storage === 'string' ? `wirehud.${storage}` : 'wirehud'
  const session = new DebugSession(recorder, new Storage(open, prefix, warn, realDelay))
  addEventListener('error', ({ error }) => session.uncaught(error))
  addEventListener('unhandledrejection', ({ reason }) => session.uncaught(reason))
  return session
}
