import { copyValue } from '../base/copy-value.ts'
import { cutDown } from '../base/cut-down.ts'
import { type Difference, difference } from '../base/difference.ts'

export interface ScenarioStep<Input> {
  label: string
  input: Input
}

interface TranscriptEntry<State, Input> extends ScenarioStep<Input> {
  index: number
  /** After the step. */
  state: State
}

interface Outcome<State, Input> {
  seed: number
  /** After the last step that ran. */
  state: State
  transcript: TranscriptEntry<State, Input>[]
}

export type ScenarioResult<State, Input> = Outcome<State, Input> &
  (
    | { ok: true; failed: false }
    | (ScenarioStep<Input> & { ok: false; failed: true; index: number; reason: string; diff: Difference<State> })
  )

/** A list of inputs that can be run again, and cut down to those that a failure needs. */
export class DebugScenario<Input = unknown> {
  readonly seed: number
  #steps: ScenarioStep<Input>[] = []

  constructor(seed: number) {
    this.seed = seed
  }

  /** Adds a step, with a copy of `input`. */
  step(label: string, input: Input): this {
    if (typeof label !== 'string' || !label) throw new Error('label must be a name for the step, such as "jump"')
    this.#steps.push({ label, input: copyValue(input) })
    return this
  }

  steps(): ScenarioStep<Input>[] {
    return copyValue(this.#steps)
  }

  /** Applies the steps to a copy of `initial`, up to the first after which `assertFailure` gives a reason. */
  run<State>(
    initial: State,
    apply: (state: State, input: Input, seed: number, index: number) => State,
    assertFailure:
      ((state: State, seed: number, index: number, input: Input) => string | null | undefined) | null = null,
  ): ScenarioResult<State, Input> {
    const { seed } = this
    const transcript: TranscriptEntry<State, Input>[] = []
    let state = copyValue(initial)
    for (const [index, { label, input }] of this.steps().entries()) {
      const before = state
      state = copyValue(apply(copyValue(before), copyValue(input), seed, index))
      transcript.push({ index, label, input, state: copyValue(state) })
      const reason = assertFailure?.(copyValue(state), seed, index, copyValue(input))
      if (typeof reason !== 'string') continue
      return {
        ok: false,
        failed: true,
        seed,
        state,
        transcript,
        index,
        label,
        input,
        reason,
        diff: difference(before, state),
      }
    }
    return { ok: true, failed: false, seed, state, transcript }
  }

  /** A new scenario that still fails, and from which no single step can be taken. This one is left as it is. */
  minimize(stillFails: (candidate: DebugScenario<Input>) => boolean): DebugScenario<Input> {
    const search = cutDown(this.#steps)
    let next = search.next()
    while (!next.done) next = search.next(stillFails(this.#with(next.value)))
    return this.#with(next.value)
  }

  #with(steps: readonly ScenarioStep<Input>[]): DebugScenario<Input> {
    const scenario = new DebugScenario<Input>(this.seed)
    scenario.#steps = [...steps]
    return scenario
  }
}
