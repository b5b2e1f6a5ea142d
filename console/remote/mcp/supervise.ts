import { setTimeout as delay } from 'node:timers/promises'
import type { Page } from '@playwright/test'
import type { Call } from './call.ts'

const POLL_MS = 100
/** How long a call may take without a tick being run. */
export const STALL_MS = 120_000
/** A cancelled call that is not stepping, such as a `wait`, gets this long to end. Then the next call goes ahead. */
const GRACE_MS = 3000

export class Stalled extends Error {}

/** Sent to the page as text. Returns the notice of the step that is under way, if one is. */
function steppingNotice(stop: boolean): string | undefined {
  const text = window.wirehud?.notices?.find(({ id }) => id === 'wirehud.stepping')?.text
  if (text && stop) void window.wirehud!.run('pause')
  return text
}

/** Waits for a call's work on the page. It keeps the call's status current, and stops each step once it is cancelled. */
export async function supervise<T>(page: Page, call: Call, work: Promise<T>): Promise<T> {
  let over = false
  let stallTimer: NodeJS.Timeout | undefined
  const stalled = new Promise<never>((_, reject) => {
    stallTimer = setTimeout(() => reject(new Stalled()), STALL_MS)
  })
  const watch = async (): Promise<T> => {
    let graceEndMs = Date.now() + GRACE_MS
    for (await delay(POLL_MS); !over; await delay(POLL_MS)) {
      const notice = await page.evaluate(steppingNotice, call.signal.aborted).catch(() => undefined)
      const status = notice?.replace(/\. Escape.*/, '') ?? 'working'
      if (notice && status !== call.status && !over) stallTimer!.refresh()
      call.status = status
      if (notice || !call.signal.aborted) graceEndMs = Date.now() + GRACE_MS
      if (Date.now() > graceEndMs) call.signal.throwIfAborted()
    }
    return work
  }
  try {
    return await Promise.race([work, watch(), stalled])
  } finally {
    over = true
    clearTimeout(stallTimer)
  }
}
