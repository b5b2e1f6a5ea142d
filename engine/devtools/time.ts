import { quote } from '../base/text.ts'
import { type ClockCommand, type GameClock, MAX_SPEED } from '../time/game-clock.ts'
import { stepBatch } from '../time/stepping.ts'
import { subject } from './current.ts'
import { published } from './publish.ts'

function engagedClock(): GameClock {
  const { clock } = subject()
  clock.driver?.engage()
  return clock
}

/** On a replica it is the room's clock that moves. */
function move(command: ClockCommand, work: () => void, amount?: number): void {
  const { room } = subject()
  if (room) room.moveClock(command, amount)
  else published(work)
}

export const time = {
  pause: (): void => move('pause', () => engagedClock().pause()),

  resume: (): void => move('resume', () => subject().clock.resume()),

  setSpeed(speed: number): void {
    if (typeof speed !== 'number' || !(speed >= 0 && speed <= MAX_SPEED))
      throw new RangeError(`speed takes 0 to ${MAX_SPEED}, got ${quote(speed)}`)
    move('speed', () => engagedClock().setTimeScale(speed), speed)
  },

  /** Pauses, and runs one tick. */
  stepFrame(): void {
    move('step', () => {
      const clock = engagedClock()
      clock.pause()
      void stepBatch(clock, 1)
    })
  },

  /** On a replica, resolves once the room has answered the edits and orders that are on their way. Rejects with a refusal. */
  async answered(): Promise<void> {
    await subject().room?.answered()
  },
}
