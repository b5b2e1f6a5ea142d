import { setTimeout as delay } from 'node:timers/promises'
import type { Page, Request } from '@playwright/test'
import { ENDPOINT } from '../../vite/page/protocol.ts'

/**
 * The page counts as loaded after QUIET_MS with no request. A request open for over STREAM_MS is a stream, and ignored.
 */
const QUIET_MS = 150
const STREAM_MS = 15_000

/** The requests of a page, as the browser reports them. */
export class Traffic {
  readonly #page: Page
  /** When each request that is under way began. */
  readonly #open = new Map<Request, number>()
  /** When the last request of each type ended. */
  readonly #lastEndMs = new Map<string, number>()
  #ended = 0

  constructor(page: Page) {
    this.#page = page
    page.on('request', (request) => {
      const staysOpen = /^(eventsource|websocket|media|ping)$/.test(request.resourceType())
      const isOurs = request.url().endsWith(ENDPOINT)
      if (!staysOpen && !isOurs) this.#open.set(request, Date.now())
    })
    const ended = (request: Request): void => {
      if (!this.#open.delete(request)) return
      this.#ended++
      this.#lastEndMs.set(request.resourceType(), Date.now())
    }
    page.on('requestfinished', ended).on('requestfailed', ended)
  }

  /** Call before the page is left. */
  forget(): void {
    this.#open.clear()
  }

  /** Resolves when no request is under way, or none of one type, to the number of all that have ended. */
  async quiet(type?: string): Promise<number> {
    // A request that has only just begun may not have been reported yet.
    if (!type) await delay(20)
    while (this.#busy(type) && !this.#page.isClosed()) await delay(20)
    return this.#ended
  }

  #busy(only: string | undefined): boolean {
    const counts = (type: string): boolean => !only || type === only
    return (
      [...this.#open].some(([request, ms]) => counts(request.resourceType()) && Date.now() - ms < STREAM_MS) ||
      [...this.#lastEndMs].some(([type, ms]) => counts(type) && Date.now() - ms < QUIET_MS)
    )
  }
}
