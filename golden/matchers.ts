import { setTimeout as delay } from 'node:timers/promises'
import { expect as base, type Expect, type ExpectMatcherState, type MatcherReturnType } from '@playwright/test'
import type { PictureOptions } from '../console/remote/driver/page-driver.ts'
import { didYouMean } from '../engine/base/suggest.ts'
import { countText, plural, quote } from '../engine/base/text.ts'
import { type DoctorReport, FINDING_CODES, type FindingCode, notCheckedText } from '../engine/profiling/findings.ts'
import { HudPage, test } from './fixture.ts'

const BUDGETS = { calls: 'draw calls', triangles: 'triangles' }

function checkReceiver(hud: unknown, matcher: string): void {
  if (!(hud instanceof HudPage))
    throw new TypeError(`${matcher} takes the hud fixture: await expect(hud).${matcher}(…)`)
}

function checkAllowed(options: { allow?: unknown }): void {
  const { allow = [], ...others } = options ?? {}
  if (!options || !Array.isArray(allow) || Object.keys(others).length > 0)
    throw new TypeError("toBeHealthy takes { allow }, a list of codes such as ['merge']")
  for (const code of allow) {
    if (FINDING_CODES.includes(code)) continue
    const advice = didYouMean(String(code), FINDING_CODES) || ` The codes are ${FINDING_CODES.join(', ')}.`
    throw new TypeError(`toBeHealthy: no finding has the code ${quote(code)}.${advice}`)
  }
}

const matchers = {
  /** Compares the canvas, or a part of it, with the snapshot `<name>.png`. */
  async toMatchGolden(
    this: ExpectMatcherState,
    hud: HudPage,
    name: string,
    options: PictureOptions = {},
  ): Promise<MatcherReturnType> {
    checkReceiver(hud, 'toMatchGolden')
    const png = await hud.capture(options)
    hud.checkErrors()
    try {
      const compared = this.isNot ? base(png).not : base(png)
      compared.toMatchSnapshot(name.endsWith('.png') ? name : `${name}.png`)
      return { pass: !this.isNot, message: () => '' }
    } catch (error) {
      return { pass: this.isNot, message: () => (error as Error).message }
    }
  },

  /** Waits for a panel's rows, joined by line breaks, to hold some text. */
  async toHavePanelText(
    this: ExpectMatcherState,
    hud: HudPage,
    panel: string,
    expected: string | RegExp,
    { timeout }: { timeout?: number } = {},
  ): Promise<MatcherReturnType> {
    checkReceiver(hud, 'toHavePanelText')
    for (const endMs = Date.now() + (timeout ?? this.timeout); ; await delay(50)) {
      const text = (await hud.read(panel)).join('\n')
      const pass = typeof expected === 'string' ? text.includes(expected) : text.search(expected) >= 0
      if (pass !== this.isNot || Date.now() >= endMs)
        return {
          pass,
          message: () =>
            `the panel "${panel}" ${pass ? 'shows' : 'does not show'} ${this.utils.printExpected(expected)}. It reads:\n\n${text}`,
        }
    }
  },

  /** Checks the last frame's counts, over all of its passes. */
  async toBeWithinBudget(hud: HudPage, limits: { calls?: number; triangles?: number }): Promise<MatcherReturnType> {
    checkReceiver(hud, 'toBeWithinBudget')
    const names = Object.keys(limits) as (keyof typeof BUDGETS)[]
    if (names.length === 0 || names.some((name) => !(name in BUDGETS) || !(limits[name]! >= 0)))
      throw new TypeError('toBeWithinBudget takes { calls, triangles }, each a number from 0 up')
    const { text, data } = await hud.run('frame')
    const counts = data as Record<keyof typeof BUDGETS, number>
    const over = names.filter((name) => counts[name] > limits[name]!)
    const lines = (over.length > 0 ? over : names).map(
      (name) =>
        `${countText(counts[name])} ${BUDGETS[name]}, ${over.length > 0 ? 'over' : 'within'} the budget of ${countText(limits[name]!)}`,
    )
    return { pass: over.length === 0, message: () => `${lines.join('\n')}\n\n${text}` }
  },

  /** Checks that the verb `doctor` finds nothing, apart from findings whose code is in `allow`. */
  async toBeHealthy(hud: HudPage, options: { allow?: readonly FindingCode[] } = {}): Promise<MatcherReturnType> {
    checkReceiver(hud, 'toBeHealthy')
    checkAllowed(options)
    const { findings, notChecked } = (await hud.run('doctor')).data as DoctorReport
    const found = findings.filter(({ code }) => !options.allow?.includes(code))
    const gaps = notChecked.map(notCheckedText)
    // A pass prints no message, so the test's report says what it did not cover.
    test.info().annotations.push(...gaps.map((description) => ({ type: 'doctor', description })))
    const codes = [...new Set(found.map(({ code }) => `'${code}'`))].join(', ')
    const lines =
      found.length === 0
        ? [`doctor has no findings${findings.length > 0 ? ' apart from allowed ones' : ''}`]
        : [
            `doctor has ${plural(found.length, 'finding')}:`,
            ...found.map(({ code, text }) => `${code}: ${text}`),
            `To accept ${found.length === 1 ? 'it' : 'them'}, add ${codes} to allow: toBeHealthy({ allow: […] })`,
          ]
    return { pass: found.length === 0, message: () => [...lines, ...gaps].join('\n\n') }
  },
}

/** Playwright's `expect`, with four matchers for `hud`. Each is to be awaited. */
export const expect: Expect<typeof matchers> = base.extend(matchers)
