// The ways in which the minimizer tries to make a tape's input smaller.
import { type Gesture, isMove, MOVES } from './gestures.ts'
import type { TapeEvent } from './tape.ts'

type InputEvent = Extract<TapeEvent, { kind: 'input' }>

/** Takes out some events. `merged` takes the place of the last of them. */
export interface Cut {
  readonly events: readonly TapeEvent[]
  readonly merged?: TapeEvent
}

/** Into how many parts a run of moves is split at a time. */
const PARTS = 4

const inputsOf = ({ events }: Gesture): InputEvent[] => events.filter((event) => event.kind === 'input')

/** All that was done with one key, button or other control. */
export function wholeControls(gestures: readonly Gesture[]): Cut[] {
  const byControl = new Map<string, Gesture[]>()
  for (const gesture of gestures) {
    if (!byControl.has(gesture.control)) byControl.set(gesture.control, [])
    byControl.get(gesture.control)!.push(gesture)
  }
  return [...byControl.values()].map((alike) => ({ events: alike.flatMap(({ events }) => events) }))
}

export const wholeGestures = (gestures: readonly Gesture[]): Cut[] => gestures.map(({ events }) => ({ events }))

/** The repeats of a key that is held. */
export function keyRepeats(gestures: readonly Gesture[]): Cut[] {
  return gestures.map((gesture) => ({ events: inputsOf(gesture).filter(({ input }) => input.repeat) }))
}

/** A run of moves becomes one move that goes as far. */
export function mergedMoves(gestures: readonly Gesture[]): Cut[] {
  return gestures.flatMap((gesture) => {
    const moves = inputsOf(gesture).filter(({ input }) => input.type === 'pointermove' && isMove(input))
    const last = moves.at(-1)
    const events = moves.filter(({ input }) => input.pointerId === last?.input.pointerId)
    if (!last || events.length < 2) return []
    const total = (field: string): number => events.reduce((sum, { input }) => sum + Number(input[field] ?? 0), 0)
    return { events, merged: { ...last, input: { ...last.input, dx: total('dx'), dy: total('dy') } } }
  })
}

export function partsOfRuns(gestures: readonly Gesture[]): Cut[] {
  const runs = gestures.filter(({ control, events }) => [MOVES, 'wheel'].includes(control) && events.length > 1)
  return runs.flatMap(({ events }) => {
    const size = Math.ceil(events.length / PARTS)
    return Array.from({ length: PARTS }, (_, part) => ({ events: events.slice(part * size, (part + 1) * size) }))
  })
}

export function applyCuts(events: readonly TapeEvent[], cuts: readonly Cut[]): TapeEvent[] {
  const replacements = new Map<TapeEvent, TapeEvent | null>()
  for (const cut of cuts) {
    for (const event of cut.events) replacements.set(event, null)
    if (cut.merged) replacements.set(cut.events.at(-1)!, cut.merged)
  }
  return events.flatMap((event) => (replacements.has(event) ? (replacements.get(event) ?? []) : event))
}
