import { errorText, plural } from '../../engine/base/text.ts'
import { type GameClock, MAX_SPEED, MAX_STEP_TICKS } from '../../engine/time/game-clock.ts'
import { pauseAndStep } from '../../engine/time/stepping.ts'
import type { Registry } from '../registry.ts'
import type { Reply } from '../verb.ts'

const NOT_CONNECTED =
  'nothing listens to the clock. Move the simulation into hud.clock.onTick((dt) => { … }) and call hud.clock.advance(elapsedSeconds) each frame, or attach with { pageTime: true }.'

/** Pauses and runs `count` ticks. Returns how many ran: fewer only where a modal or a break stopped them. */
export function stepClock(clock: GameClock, count: number): number | Promise<number> {
  if (!clock.connected) throw new Error(NOT_CONNECTED)
  if (clock.source?.hold) throw new Error(`no tick can run: ${clock.source.hold}`)
  let done = 0
  try {
    return pauseAndStep(clock, count, () => {
      done++
    })
  } catch (error) {
    throw new Error(`the game threw after ${plural(done, 'tick')}: ${errorText(error)}`, { cause: error })
  }
}

export function addTimeVerbs(registry: Registry, clock: GameClock): void {
  const reply = (text: string): Partial<Reply> => ({
    text: clock.connected ? text : `${text}, but ${NOT_CONNECTED}`,
    data: { tick: clock.tickCount, paused: clock.paused, speed: clock.timeScale },
  })
  registry.add({
    name: 'pause',
    help: 'Stop the clock',
    run: () => {
      clock.pause()
      return reply(`paused at tick ${clock.tickCount}`)
    },
  })
  registry.add({
    name: 'resume',
    help: 'Let the clock run',
    run: () => {
      clock.resume()
      return reply(`resumed at tick ${clock.tickCount}`)
    },
  })
  registry.add({
    name: 'step',
    help: 'Pause, then run exactly n ticks',
    args: { n: { type: 'integer', min: 1, max: MAX_STEP_TICKS, default: 1 } },
    run: ({ n }) => {
      const stepped = (done: number): Partial<Reply> => {
        const why = clock.source?.hold || clock.source?.stop
        return reply(`stepped ${plural(done, 'tick')}, now at ${clock.tickCount}${why ? `: ${why}` : ''}`)
      }
      const done = stepClock(clock, n)
      return typeof done === 'number' ? stepped(done) : done.then(stepped)
    },
  })
  registry.add({
    name: 'speed',
    help: 'Scale the clock: 0.25 is slow motion',
    args: { x: { type: 'number', min: 0, max: MAX_SPEED } },
    run: ({ x }) => {
      clock.setTimeScale(x)
      return reply(`speed ${x}×`)
    },
  })
}
