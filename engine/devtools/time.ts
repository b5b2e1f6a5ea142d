import { quote } from '../base/text.ts'
import { MAX_SPEED } from '../time/game-clock.ts'
import { stepBatch } from '../time/stepping.ts'
import { subject } from './current.ts'
import { published } from './publish.ts'

export const time = {
  pause: (): void => published(() => subject().clock.pause()),

  resume: (): void => published(() => subject().clock.resume()),

  setSpeed(speed: number): void {
    if (typeof speed !== 'number' || !(speed >= 0 && speed <= MAX_SPEED))
      throw new RangeError(`speed takes 0 to ${MAX_SPEED}, got ${quote(speed)}`)
    published(() => subject().clock.setTimeScale(speed))
  },

  /** Pauses, and runs one tick. */
  stepFrame(): void {
    published(() => {
      const { clock } = subject()
      clock.pause()
      void stepBatch(clock, 1)
    })
  },
}
