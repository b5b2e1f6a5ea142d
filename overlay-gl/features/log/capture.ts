import { pageLog } from '../../../engine/log/page-log.ts'
import type { Feature } from '../feature.ts'

/** Collects the page's console from now on. The page's first overlay gives `seconds`, which stamps each line. */
export function captureLog(onLine: () => void, seconds: (() => number) | null): Feature {
  pageLog.listeners.add(onLine)
  if (seconds) pageLog.overlaySeconds = seconds
  const stopCapture = pageLog.capture()
  return {
    panels: {},
    dispose() {
      stopCapture()
      pageLog.listeners.delete(onLine)
      if (seconds) pageLog.overlaySeconds = null
    },
  }
}
