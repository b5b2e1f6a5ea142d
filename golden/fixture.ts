import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestInfo,
  type TestType,
} from '@playwright/test'
import { quoteWord } from '../console/parser.ts'
import { REGION } from '../console/remote/driver/browser.ts'
import { breakLine, type BreakOptions, debugStateOf, localsLine } from '../console/remote/driver/debug-lines.ts'
import { within } from '../console/remote/driver/failure.ts'
import { type OpenOptions, PageDriver } from '../console/remote/driver/page-driver.ts'
import { checkInstalled } from '../console/remote/driver/peers.ts'
import {
  type GamepadControls,
  gamepadLine,
  keysLine,
  type MouseAction,
  type MouseButton,
  mouseLine,
  type MouseReply,
} from '../console/remote/driver/input-lines.ts'
import type { DebugState } from '../console/verbs/debug-state.ts'
import { toJson } from '../engine/base/detach.ts'
import { plural, quote } from '../engine/base/text.ts'
import type { Locals } from '../engine/debugger/line-debugger.ts'
import type { UntilResult } from '../engine/devtools/reports.ts'
import { DEFAULT_STEPS } from '../engine/time/stepping.ts'

checkInstalled('wirehud/playwright')

const REPORT_MS = 10_000

/** A game in the test's page. */
export class HudPage extends PageDriver {
  /** Opens a page held and under `?golden`, unless told otherwise, and waits until it is ready. */
  override open(url: string, options: OpenOptions = {}): Promise<void> {
    const golden = options.golden ?? true
    return super.open(url, { golden, hold: golden, ...options })
  }

  /** Holds exactly these keys, such as `w`, `Space` or `ShiftLeft`. With none, it lets go of all. */
  async keys(...keys: string[]): Promise<void> {
    await this.run(keysLine(keys))
  }

  /** Works the mouse as the verb does: `mouse('click', 200, 100)`, `mouse('move by', 40, 0)`, `mouse('down', 'right')`. */
  async mouse(action: MouseAction, ...args: (number | MouseButton)[]): Promise<MouseReply> {
    return (await this.run(mouseLine(action, args))).data as MouseReply
  }

  /** Holds exactly these controls of a virtual gamepad, as in `{ a: true, ly: -1 }`. `'off'` unplugs it. */
  async gamepad(controls: GamepadControls | 'off' = {}): Promise<void> {
    await this.run(gamepadLine(controls))
  }

  /** Steps until an expression holds, and gives the number of ticks. Rejects if it does not hold within `steps`. */
  async until(expression: string, { steps = DEFAULT_STEPS }: { steps?: number } = {}): Promise<number> {
    const { text, data } = await this.run(`until ${quoteWord(`${expression} within ${steps}`)}`)
    const result = data as UntilResult
    if (!result.held) throw new Error(`${quote(expression)} did not come to hold: ${text}`)
    return result.steps
  }

  /** The value of an expression, or the whole dump. */
  async dump(expression?: string): Promise<unknown> {
    return (await this.run(expression === undefined ? 'dump' : `dump ${quoteWord(expression)}`)).data
  }

  /** Sets a breakpoint at `file:line`. The game must come from a dev server with `wirehud({ debug: true })`. */
  async breakAt(place: string, options: BreakOptions = {}): Promise<void> {
    await this.run(breakLine(place, options))
  }

  /** Steps until the game stops at a line, and says where. Rejects if it does not within `steps`. */
  async untilBreak({ steps = DEFAULT_STEPS }: { steps?: number } = {}): Promise<NonNullable<DebugState['stop']>> {
    // Input may have hit one already, and a step would leave that stop.
    if (!(await debugStateOf(this)).stop) await this.run(`step ${steps}`)
    const { stop } = await debugStateOf(this)
    if (!stop) throw new Error(`the game did not stop at a line within ${plural(steps, 'tick')}`)
    return stop
  }

  /** A frame's variables at the stop by name, or the fields at a path such as `['this', 'velocity']`. */
  async locals(frame = 0, path: readonly string[] = []): Promise<Record<string, unknown>> {
    const { locals } = (await this.run(localsLine(frame, path))).data as Locals
    return Object.fromEntries(locals.map(({ name, value }) => [name, value]))
  }
}

async function attachReport(hud: HudPage, info: TestInfo): Promise<void> {
  const attach = (name: string, body: string, contentType = 'text/plain'): Promise<void> =>
    info.attach(name, { body, contentType })
  await attach('log', hud.console.map(({ level, text }) => `${level} ${text}`).join('\n'))
  const switches = (await hud.run('overlays')).data as { name: string; on: boolean }[]
  const panels = await Promise.all(switches.filter(({ on }) => on).map(({ name }) => hud.read(name)))
  await attach('panels', panels.map((rows) => rows.join('\n')).join('\n\n'))
  // If the dump fails, the tree stands in for it.
  const dump = await hud.reply('dump')
  await attach('dump', toJson((dump.ok ? dump : await hud.reply('tree')).data, 1), 'application/json')
}

// Inferred, this type would name the package `playwright`, which a game has only through @playwright/test.
type HudTest = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & { hud: HudPage },
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>

/** Playwright's `test`, with the fixture `hud`. A page error that nobody took with `takeErrors` fails the test. */
export const test: HudTest = base.extend<{ hud: HudPage }>({
  // For a project without wirehudConfig. Playwright pins the locale by itself.
  timezoneId: ({ timezoneId }, use) => use(timezoneId ?? REGION.timezoneId),
  hud: async ({ page }, use, info) => {
    const hud = new HudPage(page)
    await use(hud)
    try {
      hud.checkErrors()
    } catch (error) {
      await within(REPORT_MS, attachReport(hud, info), () => '').catch(() => {})
      throw error
    }
    // If the page has no overlay or has hung, the report keeps whatever was attached before that step failed.
    if (info.errors.length > 0) await within(REPORT_MS, attachReport(hud, info), () => '').catch(() => {})
  },
})
