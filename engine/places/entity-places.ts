// Where the behaviours and systems of a game on the engine are written.
import type { SourcePlace } from '../debugger/plugin-link.ts'
import { subjectIfAny } from '../devtools/current.ts'
import type { Places } from './places.ts'
import type { RunningFrame } from './stack-frames.ts'

/** `takeTrace` and `registerBehaviour`. */
const OWN_REGISTRATION_CALLS = 2

export interface BehaviourPlaces {
  /** The game's call of `registerBehaviour`. The engine's own behaviours have none. */
  readonly place: SourcePlace | null
  /** The element that gave it to this entity. */
  readonly usedAt: SourcePlace | null
}

/** The same two as calls, which are known at once. */
export function behaviourFrames(
  places: Places,
  cardId: string,
): Record<keyof BehaviourPlaces, RunningFrame | undefined> {
  const { registration, element } = subjectIfAny()?.entities?.behaviourTraces(cardId) ?? {}
  // A line further out only started the engine or the library that registers it.
  const caller = places.framesOf(registration).at(OWN_REGISTRATION_CALLS)
  return { place: caller && places.isGameCode(caller.url) ? caller : undefined, usedAt: places.gameFrameOf(element) }
}

export function behaviourPlaces(places: Places, cardId: string): BehaviourPlaces {
  const { place, usedAt } = behaviourFrames(places, cardId)
  return { place: places.ofFrame(place), usedAt: places.ofFrame(usedAt) }
}

/** Only the game's own systems have any. */
export function systemCode(name: string): string | undefined {
  const run = subjectIfAny()?.entities?.systemNamed(name)
  return run && Function.prototype.toString.call(run)
}

export const systemPlace = (places: Places, name: string): SourcePlace | null => places.ofCode(systemCode(name))
