// Undo and redo. Each subject has its own steps.
import { errorText } from '../base/text.ts'
import { subject, subjectIfAny } from './current.ts'
import { publish, published } from './publish.ts'
import { get, set } from './state.ts'
import type { Reversal, Subject } from './subject.ts'

/** One thing that the user did, such as a preset of several edits. */
interface Step {
  readonly label: string
  /** In the order of their edits. They are applied last first. */
  reversals: readonly Reversal[]
  readonly selectedId: string | null
  readonly gesture?: object | null
}

type Direction = 'undo' | 'redo'

const MAX_STEPS = 200

const histories = /* @__PURE__ */ new WeakMap<Subject, Record<Direction, Step[]>>()
let gesture: object | null = null

function stepsOf(edited: Subject): Record<Direction, Step[]> {
  if (!histories.has(edited)) histories.set(edited, { undo: [], redo: [] })
  return histories.get(edited)!
}

const sameTarget = (a: Reversal, b: Reversal): boolean =>
  a.target !== undefined && a.target.every((part, i) => part === b.target?.[i])

/** Takes what a room refuses out of a step. If it refuses all, the step goes, and `gone` is called. */
function followAnswers(steps: Record<Direction, Step[]>, step: Step, gone?: () => void): void {
  for (const reversal of step.reversals) {
    reversal.answer?.catch(() => {
      step.reversals = step.reversals.filter((other) => other !== reversal)
      if (step.reversals.some(({ answer }) => answer)) return
      // What is left was done in this page alone, such as noting a preset's name.
      for (const local of step.reversals) local.apply()
      steps.undo = steps.undo.filter((other) => other !== step)
      steps.redo = steps.redo.filter((other) => other !== step)
      gone?.()
      publish()
    })
  }
}

/** Edits of one field that `work` makes under the same token are one step, as those of a drag are. */
export function asGesture(token: object | null, work: () => void): void {
  gesture = token
  try {
    work()
  } finally {
    gesture = null
  }
}

/** Runs `work`, which gives `keep` the reversal of each edit, and makes those one step. */
export function recordStep(label: string, work: (keep: (reversal: Reversal | undefined) => void) => void): void {
  const steps = stepsOf(subject())
  const { selectedId } = get()
  const reversals: Reversal[] = []
  try {
    work((reversal) => {
      if (reversal) reversals.push(reversal)
    })
  } finally {
    const last = steps.undo.at(-1)
    if (reversals.length > 0) {
      const continues = gesture !== null && last?.gesture === gesture && sameTarget(reversals[0], last.reversals[0])
      const { redo } = steps
      steps.redo = []
      if (!continues) {
        const step = { label, reversals, selectedId, gesture }
        steps.undo = [...steps.undo, step].slice(-MAX_STEPS)
        followAnswers(steps, step, () => {
          if (steps.undo.at(-1) === last && steps.redo.length === 0) steps.redo = redo
        })
      }
    }
    publish()
  }
}

/** Newest first. */
export function stepLabels(direction: Direction): string[] {
  const edited = subjectIfAny()
  const steps = edited ? stepsOf(edited)[direction] : []
  return steps.map(({ label }) => label).reverse()
}

function travel(direction: Direction): string | null {
  const steps = stepsOf(subject())
  // While the room takes no edits, the step is kept for later.
  const away = steps[direction].at(-1)?.reversals.some(({ answer }) => answer) && subject().room?.editProblem
  if (away) throw new Error(`cannot ${direction} now: ${away}`)
  // A step that is refused is dropped too, or it would block all those before it.
  const step = steps[direction].pop()
  if (!step) return null
  const { label, selectedId } = step
  let reversals: Reversal[]
  try {
    const problem = step.reversals.map((reversal) => reversal.problem()).find(Boolean)
    if (problem) throw new Error(problem)
    reversals = step.reversals.toReversed().map((reversal) => reversal.apply())
  } catch (cause) {
    throw new Error(`cannot ${direction} ${label}: ${errorText(cause)}. That step is now left out`, { cause })
  }
  const opposite = { label, reversals, selectedId }
  steps[direction === 'undo' ? 'redo' : 'undo'].push(opposite)
  followAnswers(steps, opposite)
  if (get().selectedId === null && selectedId !== null && subject().has(selectedId)) set({ selectedId })
  return [label, ...reversals.flatMap(({ note }) => note ?? [])].join('. ')
}

export const history = {
  /** Takes back the last edit, preset, revert, hide, show, add or delete. Returns what that was, or null if there is none. */
  undo: (): string | null => published(() => travel('undo')),

  /** Makes the last undone step again. A new edit drops the steps that were undone. */
  redo: (): string | null => published(() => travel('redo')),
}
