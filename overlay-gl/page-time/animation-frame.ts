import { real } from '../../engine/time/real-time.ts'

/** A tab that is hidden during the wait gets no frame. */
const PATIENCE_MS = 2000

/** Resolves in the browser's next animation frame, after the callbacks that were requested before. At once in a hidden tab. */
export function nextAnimationFrame(): Promise<void> {
  if (document.hidden) return Promise.resolve()
  return new Promise((resolve) => {
    const timer = real.setTimeout(resolve, PATIENCE_MS)
    real.requestAnimationFrame(() => {
      real.clearTimeout(timer as never)
      resolve()
    })
  })
}
