// Runs in the page, before the overlay and the game's modules.
import type { LineDebugger } from '../../../engine/debugger/line-debugger.ts'
import { type LinkSettings, linkPage } from './link.ts'
import { CHANGED, HELD_BACK } from './protocol.ts'

interface Hot {
  on(event: string, listener: (text: string) => void): void
  send(event: string): void
}

export function start(settings: LinkSettings, lineDebugger: LineDebugger | null, hot: Hot): void {
  linkPage(settings, lineDebugger)
  hot.on(CHANGED, (file) => dispatchEvent(new CustomEvent(CHANGED, { detail: file })))
  hot.on(HELD_BACK, (message) => console.error(message))
  // A page that loads while a file is broken runs that file's old code, and has to say so too.
  hot.send(HELD_BACK)
}
