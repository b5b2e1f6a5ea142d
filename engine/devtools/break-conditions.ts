import { errorText, quote } from '../base/text.ts'
import type { Probe } from './capabilities.ts'
import { get, set, type Stop } from './state.ts'

const MAX_BREAKS = 16

/** Why the game has stopped, as the reply to a step says it. */
export function stopText({ kind, system, text }: Stop): string {
  if (kind === 'error') return system ? `system "${system}" threw: ${text}` : `break on an error: ${text}`
  return kind === 'nonfinite' ? `break on a transform that is not finite: ${text}` : `break when ${text}`
}

/** Whether the condition holds, or the error's message if reading it throws. */
function test(probe: Probe): boolean | string {
  try {
    return Boolean(probe.read())
  } catch (error) {
    return errorText(error)
  }
}

/** The expressions of `break when`, each with whether it held when it was last read. */
export class BreakConditions<Kept extends Probe = Probe> {
  readonly #probeOf: (expression: string) => Kept
  #list: { expression: string; probe: Kept; held: boolean }[] = []

  constructor(probeOf: (expression: string) => Kept) {
    this.#probeOf = probeOf
  }

  get probes(): Kept[] {
    return this.#list.map(({ probe }) => probe)
  }

  get empty(): boolean {
    return this.#list.length === 0
  }

  add(expression: string): void {
    if (typeof expression !== 'string') throw new TypeError(`a break takes an expression, got ${quote(expression)}`)
    const others = this.#list.filter((other) => other.expression !== expression)
    if (others.length >= MAX_BREAKS) throw new Error(`up to ${MAX_BREAKS} breaks can be set. Clear one first`)
    const probe = this.#probeOf(expression)
    this.#list = [...others, { expression, probe, held: Boolean(probe.read()) }]
  }

  /** Removes one by its index, or all of them. */
  remove(index?: number): void {
    if (index !== undefined && !this.#list[index])
      throw new Error(`there is no such break: ${this.#list.length} are set`)
    this.#list = index === undefined ? [] : this.#list.toSpliced(index, 1)
  }

  /** Reads each again, so that one which holds now does not count as having turned true. */
  rearm(): void {
    for (const condition of this.#list) condition.held = test(condition.probe) === true
  }

  /** Notes those that no longer hold. One that has turned true is left for `turnedTrue` to find. */
  release(): void {
    for (const condition of this.#list) condition.held &&= Boolean(test(condition.probe))
  }

  /** Reads them all. Gives an expression that has turned true, or the error of one that has begun to throw, or ''. */
  turnedTrue(): string {
    let text = ''
    for (const condition of this.#list) {
      const result = test(condition.probe)
      if (result && !condition.held) text = result === true ? condition.expression : result
      condition.held = Boolean(result)
    }
    return text
  }

  /** Writes the expressions and the stop to the store. */
  publish(stopped: Stop | null): void {
    const breaks = this.#list.map(({ expression }) => expression)
    set({ stopped, breaks: breaks.join('\n') === get().breaks.join('\n') ? get().breaks : breaks })
  }
}
