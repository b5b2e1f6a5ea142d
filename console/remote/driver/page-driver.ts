import { setTimeout as delay } from 'node:timers/promises'
import type { Page } from '@playwright/test'
import { clip, quote } from '../../../engine/base/text.ts'
import type { PlayResult } from '../../../engine/devtools/reports.ts'
import { READS_PREFIX } from '../../injection.ts'
import { quoteWord } from '../../parser.ts'
import { RESIZE_BINDING } from '../../replay/hand-over.ts'
import type { TapeResult, WindowSize } from '../../replay/tape.ts'
import type { Reply } from '../../verb.ts'
import { failureIn, firstLine, within } from './failure.ts'
import { type FlagOptions, withFlags } from './flag-url.ts'
import { capturePng, hasWebGl, noticesWhenReady, runLine, seedRandom, whyNotReady } from './in-page.ts'
import { initScript, QUIET_BINDING } from './init-script.ts'
import { playFile, readReplayFile, type ReplayOptions, resize, resultIn } from './replay-page.ts'
import { Traffic } from './traffic.ts'

export interface OpenOptions extends FlagOptions {
  /** Seeds `Math.random`. */
  seed?: number | undefined
  /** Milliseconds for the page to get ready. The default is 30,000. */
  timeout?: number | undefined
  /** @internal Goes on in spite of uncaught errors, and leaves them to `takeErrors`. */
  tolerant?: boolean
}

export interface PictureOptions {
  /** `game` has nothing of the overlay, `world` has its shapes and no text, and `overlay` is on black. */
  only?: 'game' | 'world' | 'overlay'
  /** One panel, cut to its size. */
  panel?: string
  /** Accepts a picture of one colour. */
  allowFlat?: boolean
}

const MAX_CONSOLE_LINES = 1000
const TIMEOUT_MS = 30_000
/** The notices that mean that the page is not as it was asked for. */
const FAILURES = /^wirehud\.(flag\.\d+|step|map|waiting|wait|fault)$/

type Notices = { id: string; text: string }[]

/** The PNG in a reply of the verb `capture`. */
export const pngIn = (data: unknown): Buffer => Buffer.from((data as { png: string }).png.split(',')[1], 'base64')

/**
 * Drives a game in a Playwright page, for the fixture, the command and the MCP server. It injects an overlay if the
 * page has none.
 */
export class PageDriver {
  readonly page: Page
  /**
   * The last 1,000 lines of the page's console. The browser reports them, so they include lines from before the
   * overlay.
   */
  readonly console: { level: string; text: string; source: string }[] = []
  /** Uncaught errors that nobody has taken. */
  #errors: string[] = []
  readonly #traffic: Traffic
  #prepared = false
  #seed: number | undefined
  /** While a replay plays, an uncaught error may be the very thing that it shows. */
  #replaying = false

  constructor(page: Page) {
    this.page = page
    const log = (level: string, text: string, source: string): void => {
      this.console.push({ level, text: clip(text, 4000), source })
      if (this.console.length > MAX_CONSOLE_LINES) this.console.shift()
    }
    page.on('console', (message) => log(message.type(), message.text(), message.location().url.replace(/\?.*/, '')))
    page.on('pageerror', (error) => {
      log('error', `Uncaught ${error.stack || error.message}`, '')
      if (this.#errors.length < MAX_CONSOLE_LINES) this.#errors.push(error.message || 'an error without a message')
    })
    this.#traffic = new Traffic(page)
  }

  /** Loads a page, and resolves when its picture is ready. Rejects with the reason where it is not. */
  async open(url: string, options: OpenOptions = {}): Promise<void> {
    const { timeout = TIMEOUT_MS, seed, tolerant = false } = options
    await this.#prepare(seed)
    const target = withFlags(url, { ...options, ...(options.record === true && { record: seed ?? true }) })
    await this.#goTo(target, url, timeout)
    let notices = await this.#ready(timeout, tolerant, target === url ? undefined : READS_PREFIX.description)
    if (notices === 'unmarked') {
      await this.#goTo(withFlags(url, options, true), url, timeout)
      notices = (await this.#ready(timeout, tolerant)) as Notices
    }
    const failures = notices.filter(({ id }) => FAILURES.test(id))
    if (failures.length > 0) throw new Error(failures.map(({ text }) => text).join(' '))
  }

  /** Plays a replay file in a fresh page, and leaves the game paused at its end. Rejects if the game goes another way. */
  async replay(file: string | URL, options: ReplayOptions = {}): Promise<TapeResult | PlayResult> {
    const result = await playFile(this, await readReplayFile(file), options)
    if (!result.ok) throw new Error(`${String(file)} does not replay: ${result.text}`)
    return result
  }

  /** @internal Waits for a page that plays a replay as it starts, and gives the result. */
  async replayed(ready: Promise<unknown>): Promise<TapeResult | null> {
    this.#replaying = true
    try {
      await ready
    } finally {
      this.#replaying = false
    }
    return resultIn((await this.reply('replay')).data)
  }

  async #goTo(target: string, url: string, timeout: number): Promise<void> {
    this.#traffic.forget()
    // A page that differs only after its # would not be loaded again.
    if (target.includes('#')) await this.page.goto('about:blank')
    const response = await this.page
      .goto(target, { waitUntil: 'domcontentloaded', timeout })
      .catch((cause: unknown) => {
        const refused = /ERR_(CONNECTION|NAME|ADDRESS|EMPTY|UNSAFE)/.test(firstLine(cause))
        throw new Error(
          refused
            ? `nothing answers at ${url}. Start the game's server, or check the address`
            : `${url} did not open: ${firstLine(cause)}`,
          { cause },
        )
      })
    if (response && response.status() >= 400) throw new Error(`${url} answered ${response.status()}. Check its path`)
  }

  /** Runs a command line, as `hud.run` does. One that reloads the page to play a replay gives the replay's result. */
  async reply(line: string): Promise<Reply> {
    const { ok, text, data } = JSON.parse(await this.page.evaluate(runLine, line)) as Reply
    if (!ok || (data as { reloads?: unknown } | undefined)?.reloads !== true) return { ok, text, data }
    const played = await this.replayed(this.#ready(TIMEOUT_MS, true))
    return { ok: played?.ok ?? false, text: played?.text ?? 'the page reloaded, and played nothing', data: played }
  }

  /** The same, but it rejects if the line fails. */
  async run(line: string): Promise<Reply> {
    const reply = await this.reply(line)
    if (!reply.ok) throw new Error(`${quote(line)} failed: ${failureIn(line, reply.text)}`)
    return reply
  }

  /** Clicks a widget by `label` or `panel/label`, or gives it a value. */
  async click(widget: string, value?: string | number | boolean): Promise<void> {
    await this.run(['click', ...[widget, value ?? []].flat().map((word) => quoteWord(String(word)))].join(' '))
  }

  /** A panel's title and rows. */
  read(panel: string): Promise<string[]> {
    return this.#inPage(this.page.evaluate((name) => window.wirehud!.read(name), panel))
  }

  /** A PNG of the canvas or of a part of it. Rejects if the picture is one flat colour. */
  async capture({ allowFlat, ...options }: PictureOptions = {}): Promise<Buffer> {
    const { png, flat } = await this.#inPage(this.page.evaluate(capturePng, options))
    if (flat && !allowFlat)
      throw new Error(
        `the picture is one flat colour: the ${options.only === 'overlay' ? 'overlay' : 'game'} drew nothing that can be seen`,
      )
    return Buffer.from(png, 'base64')
  }

  /** The page's uncaught errors since the last call. */
  takeErrors(): string[] {
    return this.#errors.splice(0)
  }

  /** Throws the first of them. */
  checkErrors(): void {
    const [first, ...more] = this.takeErrors()
    if (first !== undefined)
      throw new Error(`the page threw: ${first}${more.length > 0 ? ` (and ${more.length} more)` : ''}`)
  }

  /** @internal How far the replay that is playing has got, or ''. */
  async replayProgress(): Promise<string> {
    const notices = await this.page.evaluate(() => window.wirehud?.notices).catch(() => undefined)
    return notices?.find(({ id }) => id === 'wirehud.replaying')?.text.split('. ')[0] ?? ''
  }

  #hasOverlay(): Promise<boolean> {
    return this.page.evaluate(() => 'wirehud' in window).catch(() => false)
  }

  #inPage<T>(work: Promise<T>): Promise<T> {
    return work.catch((cause: unknown) => {
      throw new Error(firstLine(cause), { cause })
    })
  }

  async #prepare(seed: number | undefined): Promise<void> {
    const { page } = this
    if (seed !== undefined && !Number.isInteger(seed)) throw new Error(`seed takes a whole number, got ${quote(seed)}`)
    if (!this.#prepared) {
      if (!(await page.evaluate(hasWebGl)))
        throw new Error(
          'this browser has no WebGL 2. Launch it with --use-angle=swiftshader --enable-unsafe-swiftshader, as wirehudConfig does',
        )
      await page.exposeFunction(QUIET_BINDING, (type?: string) => this.#traffic.quiet(type))
      await page.exposeFunction(RESIZE_BINDING, (size: WindowSize) => resize(page, size))
      await page.addInitScript({ content: initScript() })
      this.#prepared = true
    }
    // Playwright cannot remove an init script, but the seed that was added last wins.
    if (seed !== undefined && seed !== this.#seed) {
      this.#seed = seed
      await page.addInitScript(seedRandom, seed)
    }
  }

  async #ready(timeout: number, tolerant: boolean, mark?: string): Promise<Notices | 'unmarked'> {
    const { page } = this
    let over = false
    const notices = async (): Promise<Notices | 'unmarked'> => {
      for (; !over; await delay(50)) {
        // A dev server may reload the page once, and a page's own overlay may replace the injected one.
        const found = await page
          .evaluate(noticesWhenReady, mark)
          .catch((error: unknown) => (/context was destroyed/.test(firstLine(error)) ? null : Promise.reject(error)))
        if (found) return found
      }
      return []
    }
    const errors = async (): Promise<never[]> => {
      for (let waits = 0; !over; await delay(50)) {
        // A page that has thrown may still get ready, but is not given long.
        if (this.#errors.length > 0 && !(this.#replaying && (await this.#hasOverlay()))) {
          waits++
          if (!tolerant || waits > 200) this.checkErrors()
        }
        const undrawn = this.console.findLast(({ text }) => text.startsWith('wirehud is not drawn'))
        if (undrawn && !(await this.#hasOverlay())) throw new Error(undrawn.text)
      }
      return []
    }
    const explain = async (): Promise<string> => {
      const why = await within(2000, page.evaluate(whyNotReady), () => '').catch(() => 'its main thread is stuck')
      return `the page was not ready after ${timeout / 1000} s: ${why}`
    }
    const ready = Promise.race([notices(), errors()])
    // A replay may take any time, as long as it moves on.
    const wait = (before: string): Promise<Notices | 'unmarked'> =>
      within(timeout, ready, explain).catch(async (error: unknown) => {
        const progress = this.#replaying ? await within(timeout, this.replayProgress(), () => '').catch(() => '') : ''
        return progress && progress !== before ? wait(progress) : Promise.reject(error)
      })
    const found = await wait('').finally(() => {
      over = true
    })
    if (!tolerant) this.checkErrors()
    return found
  }
}
