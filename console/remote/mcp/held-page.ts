import type { Browser, ViewportSize } from '@playwright/test'
import { launchBrowser, REGION } from '../driver/browser.ts'
import { firstLine } from '../driver/failure.ts'
import { allowRest } from '../driver/in-page.ts'
import { PageDriver } from '../driver/page-driver.ts'
import type { Call } from './call.ts'
import { STALL_MS, Stalled, supervise } from './supervise.ts'

const LOST = 'The next call opens it again, from its start.'

/** Lets a paused page draw for as long as the work takes. */
async function awake<T>({ page }: PageDriver, call: Call, work: () => Promise<T>): Promise<T> {
  const rest = (on: boolean): Promise<void> => page.evaluate((state) => Reflect.get(window, 'wirehudRest')(state), on)
  try {
    return await supervise(page, call, rest(false).then(work))
  } finally {
    // A page that hangs would never answer. The next call's messages reach it after this one.
    rest(true).catch(() => {})
  }
}

/** The one page of an MCP server. Calls take turns on it, and it is opened again after a crash or a hang. */
export class HeldPage {
  readonly #viewport: ViewportSize
  #url: string | undefined
  #browser: Promise<Browser> | null = null
  #driver: PageDriver | null = null
  /** The page's console, which outlives a page that failed to open or crashed. */
  #console: PageDriver['console'] = []
  #crashed = false
  #turn: Promise<unknown> = Promise.resolve()

  constructor(url: string | undefined, viewport: ViewportSize) {
    this.#viewport = viewport
    this.#url = url
  }

  /** Works even if the page never gets ready, which is when its console is needed most. */
  async readConsole(call: Call): Promise<PageDriver['console']> {
    await this.use(call, async () => {}).catch((error: unknown) =>
      this.#console.length > 0 ? null : Promise.reject(error),
    )
    return this.#console
  }

  /** With a URL, that page is opened first. `note` says if the game has started over since the last call. */
  use<T>(call: Call, work: (driver: PageDriver, note: string) => Promise<T>, url?: string): Promise<T> {
    call.status = 'waiting for the page'
    const result = this.#turn.then(async () => {
      call.signal.throwIfAborted()
      if (url !== undefined) await this.#drop()
      this.#url = url ?? this.#url
      const note =
        this.#crashed && url === undefined ? 'The page had crashed, and was opened again from its start.' : ''
      const driver = this.#driver ?? (await this.#open())
      call.signal.throwIfAborted()
      try {
        return await awake(driver, call, () => work(driver, note))
      } catch (cause) {
        const crashed = /crashed|has been closed/.test(firstLine(cause))
        if (cause instanceof Stalled || crashed) await this.#drop()
        if (cause instanceof Stalled) throw new Error(`the page did not answer within ${STALL_MS / 1000} s. ${LOST}`)
        throw crashed ? new Error(`the page crashed. ${LOST}`, { cause }) : cause
      }
    })
    this.#turn = result.catch(() => {})
    return result
  }

  async close(): Promise<void> {
    await this.#browser?.then((browser) => browser.close()).catch(() => {})
  }

  async #open(): Promise<PageDriver> {
    if (this.#url === undefined)
      throw new Error("no page is open. Call open with the game's URL, or start the server as: wirehud mcp <url>")
    if (!(await this.#browser?.then((browser) => browser.isConnected()).catch(() => false)))
      this.#browser = launchBrowser()
    const page = await (await this.#browser!).newPage({ viewport: this.#viewport, ...REGION })
    await page.addInitScript(allowRest)
    const driver = new PageDriver(page)
    const lost = (): void => {
      if (this.#driver !== driver) return
      this.#crashed = true
      void this.#drop()
    }
    page.on('crash', lost).on('close', lost)
    this.#console = driver.console
    this.#crashed = false
    try {
      await driver.open(this.#url, { hold: true, tolerant: true })
    } catch (error) {
      await page.close()
      throw error
    }
    this.#driver = driver
    return driver
  }

  async #drop(): Promise<void> {
    const page = this.#driver?.page
    this.#driver = null
    await page
      ?.context()
      .close()
      .catch(() => {})
  }
}
