import { quote } from '../base/text.ts'
import { type GameClock, MAX_SPEED } from '../time/game-clock.ts'
import { stepBatch } from '../time/stepping.ts'
import { subject } from './current.ts'
import { published } from './publish.ts'

function engagedClock(): GameClock {
  const { clock } = subject()
  clock.driver?.engage()
  return clock
}

export const time = {
  pause: (): void => published(() => engagedClock().pause()),

  resume: (): void => published(() => subject().clock.resume()),

  setSpeed(speed: number): void {
    if (typeof speed !== 'number' || !(speed >= 0 && speed <= MAX_SPEED))
      throw new RangeError(`speed takes 0 to ${MAX_SPEED}, got ${quote(speed)}`)
    published(() => engagedClock().setTimeScale(speed))
  },

  /** Pauses, and runs one tick. */
  stepFrame(): void {
    published(() => {
      const clock = engagedClock()
      clock.pause()
      void stepBatch(clock, 1)
    })
  },
}
