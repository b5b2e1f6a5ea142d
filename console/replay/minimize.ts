import { cutDown } from '../../engine/base/cut-down.ts'
import { countText, plural } from '../../engine/base/text.ts'
import { applyCuts, type Cut, keyRepeats, mergedMoves, partsOfRuns, wholeControls, wholeGestures } from './cuts.ts'
import { type Gesture, gesturesOf } from './gestures.ts'
import type { Tape, TapeEvent } from './tape.ts'

/** Plays a tape in a fresh page. Gives what that recorded up to the frame in which the condition came true, or null. */
type Holds = (candidate: Tape) => Promise<Tape | null>

export interface Minimized {
  /** One that `holds` gave. */
  readonly tape: Tape
  /** False if the runs were used up, so that more could perhaps be cut. */
  readonly complete: boolean
}

const MAX_RUNS = 100
/** From coarse to fine. They are tried again for as long as one of them helps. */
const FINER_CUTS = [wholeGestures, keyRepeats, mergedMoves, partsOfRuns]

const isInput = ({ kind }: TapeEvent): boolean => kind === 'input' || kind === 'line'
const inputCount = (events: readonly TapeEvent[]): number => events.filter(isInput).length
const areSame = (a: readonly TapeEvent[], b: readonly TapeEvent[]): boolean =>
  a.length === b.length && a.every((event, i) => event === b[i] || JSON.stringify(event) === JSON.stringify(b[i]))

class Search {
  runs = 1
  outOfRuns = false
  /** What `holds` gave for `events`. */
  best: Tape
  events: readonly TapeEvent[]
  /** Every candidate has all of its frames, since less input may take longer to get there. */
  readonly #base: Tape
  readonly #holds: Holds
  readonly #mostRuns: number
  readonly #ran: () => void
  readonly #failed: (readonly TapeEvent[])[] = []

  constructor(base: Tape, holds: Holds, mostRuns: number, ran: () => void) {
    this.best = base
    this.events = base.events.filter(({ kind }) => kind !== 'note')
    this.#base = base
    this.#holds = holds
    this.#mostRuns = mostRuns
    this.#ran = ran
  }

  /** Makes as many of the cuts as it can. */
  async cut(cutsOf: (gestures: Gesture[]) => Cut[]): Promise<void> {
    const { events } = this
    const cuts = cutsOf(gesturesOf(events)).filter((cut) => cut.events.length > 0)
    const tryAllBut = (spared: Set<Cut>): Promise<boolean> => {
      const made = cuts.filter((cut) => !spared.has(cut))
      return this.#try(applyCuts(events, made))
    }
    if (cuts.length === 0 || this.outOfRuns || (await tryAllBut(new Set()))) return
    const search = cutDown(cuts)
    let next = search.next()
    while (!next.done && !this.outOfRuns) next = search.next(await tryAllBut(new Set(next.value)))
  }

  /** Input that came after the condition was true played no part. */
  #inTime(events: readonly TapeEvent[]): TapeEvent[] {
    return events.filter((event) => !isInput(event) || event.frame < this.best.frames.length)
  }

  async #try(given: readonly TapeEvent[]): Promise<boolean> {
    const events = this.#inTime(given)
    if (areSame(events, this.events)) return true
    if (this.#failed.some((failed) => areSame(events, failed))) return false
    this.outOfRuns = this.runs >= this.#mostRuns
    if (this.outOfRuns) return false
    this.runs++
    const played = await this.#holds({ ...this.#base, events })
    if (played) {
      this.best = played
      this.events = this.#inTime(events)
    } else this.#failed.push(events)
    this.#ran()
    return played !== null
  }
}

/** Cuts the input down to what makes a condition true, in at most `mostRuns` calls of `holds`. */
export async function minimizeTape(
  tape: Tape,
  holds: Holds,
  progress: (text: string) => void,
  mostRuns = MAX_RUNS,
): Promise<Minimized> {
  const base = await holds(tape)
  if (!base) {
    const frames = plural(tape.frames.length, 'frame')
    throw new Error(`the condition never holds in the replay's ${frames}, so there is nothing to minimize`)
  }
  const report = (): void => {
    const left = `${countText(inputCount(search.best.events))} of ${plural(inputCount(tape.events), 'input')}`
    progress(`run ${search.runs} of at most ${mostRuns}: ${left} left`)
  }
  const search = new Search(base, holds, mostRuns, report)
  report()
  await search.cut(wholeControls)
  let before: readonly TapeEvent[]
  do {
    before = search.events
    for (const cutsOf of FINER_CUTS) await search.cut(cutsOf)
  } while (search.events !== before && !search.outOfRuns)
  return { tape: search.best, complete: !search.outOfRuns }
}
