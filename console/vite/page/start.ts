// Runs in the page, before the overlay and the game's modules.
import type { LineDebugger } from '../../../engine/debugger/line-debugger.ts'
import { real } from '../../../engine/time/real-time.ts'
import { type LinkSettings, linkPage } from './link.ts'
import { CHANGED, HELD_BACK } from './protocol.ts'

interface Hot {
  on(event: 'vite:beforeFullReload', listener: (reload: { path?: string }) => void): void
  on(event: string, listener: (text: string) => void): void
  send(event: string): void
}

/** Later than Vite's own, so that a page whose timers run is not reloaded twice. */
const RELOAD_MS = 100

/** Vite reloads from a timer, which a pause or a stop holds. */
function reloadInPause(hot: Hot): void {
  let timer: unknown
  const cancel = (): void => real.clearTimeout(timer as never)
  addEventListener('beforeunload', cancel)
  hot.on('vite:beforeFullReload', ({ path }) => {
    const page = decodeURI(location.pathname).replace(/\/$/, '/index.html')
    if (path?.endsWith('.html') && !page.endsWith(path)) return
    cancel()
    timer = real.setTimeout(() => location.reload(), RELOAD_MS)
  })
}

export function start(settings: LinkSettings, lineDebugger: LineDebugger | null, hot: Hot): void {
  linkPage(settings, lineDebugger)
  hot.on(CHANGED, (file) => dispatchEvent(new CustomEvent(CHANGED, { detail: file })))
  hot.on(HELD_BACK, (message) => console.error(message))
  // A page that loads while a file is broken runs that file's old code, and has to say so too.
  hot.send(HELD_BACK)
  reloadInPause(hot)
}
